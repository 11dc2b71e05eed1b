package dev.bakeoff.kind.load.driver.http;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http2.AbstractHttp2ConnectionHandlerBuilder;
import io.netty.handler.codec.http2.DefaultHttp2Connection;
import io.netty.handler.codec.http2.DefaultHttp2RemoteFlowController;
import io.netty.handler.codec.http2.Http2Connection;
import io.netty.handler.codec.http2.Http2ConnectionDecoder;
import io.netty.handler.codec.http2.Http2ConnectionEncoder;
import io.netty.handler.codec.http2.Http2ConnectionHandler;
import io.netty.handler.codec.http2.Http2FrameListener;
import io.netty.handler.codec.http2.Http2Settings;
import io.netty.handler.codec.http2.UniformStreamByteDistributor;
import java.util.function.Consumer;

/** Builds Netty's HTTP/2 handler so that it tells of bad frames, which it would only answer. */
final class Http2Codec
    extends AbstractHttp2ConnectionHandlerBuilder<Http2ConnectionHandler, Http2Codec> {
  static final int WINDOW_BYTES = 1 << 28;

  private final Consumer<Throwable> onBadFrame;

  private Http2Codec(Consumer<Throwable> onBadFrame) {
    this.onBadFrame = onBadFrame;
  }

  static Http2ConnectionHandler forClient(
      Http2FrameListener frames, Consumer<Throwable> onBadFrame) {
    // Netty's default shares the window by priorities, which are costly to keep and never set here.
    Http2Connection connection = new DefaultHttp2Connection(false);
    connection
        .remote()
        .flowController(
            new DefaultHttp2RemoteFlowController(
                connection, new UniformStreamByteDistributor(connection)));
    return new Http2Codec(onBadFrame)
        .connection(connection)
        .frameListener(frames)
        .validateHeaders(false)
        .gracefulShutdownTimeoutMillis(0)
        .initialSettings(
            new Http2Settings()
                .pushEnabled(false)
                .initialWindowSize(WINDOW_BYTES)
                .maxHeaderListSize(1 << 18))
        .build();
  }

  @Override
  protected Http2ConnectionHandler build(
      Http2ConnectionDecoder decoder, Http2ConnectionEncoder encoder, Http2Settings settings) {
    return new Http2ConnectionHandler(decoder, encoder, settings) {
      @Override
      public void onError(ChannelHandlerContext context, boolean outbound, Throwable cause) {
        if (!outbound) {
          onBadFrame.accept(cause);
        }
        super.onError(context, outbound, cause);
      }
    };
  }
}
