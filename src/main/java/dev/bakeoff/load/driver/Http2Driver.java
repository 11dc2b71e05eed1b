package dev.bakeoff.load.driver;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.ChannelPromise;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.Http2ConnectionAdapter;
import io.netty.handler.codec.http2.Http2ConnectionHandler;
import io.netty.handler.codec.http2.Http2ConnectionHandlerBuilder;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2FrameAdapter;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.Http2Settings;
import io.netty.handler.codec.http2.Http2Stream;
import io.netty.handler.ssl.ApplicationProtocolNames;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.AsciiString;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** HTTP/2, one stream at a time on each connection. Without TLS it is by prior knowledge. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write shows as the stream's end.
final class Http2Driver implements Driver {
  private static final int WINDOW_BYTES = 1 << 28;

  private final Request request;
  private final Endpoint endpoint;
  private final Http2Headers headers;

  Http2Driver(Request request) throws IOException {
    this.request = request;
    endpoint = new Endpoint(request);
    headers =
        new DefaultHttp2Headers(false)
            .method(new AsciiString(request.method()))
            .scheme(new AsciiString(request.target().scheme()))
            .path(new AsciiString(request.target().path()));
    for (Map.Entry<String, String> header : request.headers()) {
      String name = header.getKey().toLowerCase(Locale.ROOT);
      headers.add(
          new AsciiString(name.equals("host") ? ":authority" : name),
          new AsciiString(header.getValue()));
    }
    if (request.announcesLength()) {
      headers.setInt(HttpHeaderNames.CONTENT_LENGTH, request.body().readableBytes());
    }
  }

  @Override
  public Connection newConnection(EventLoop loop, Exchange exchange) {
    return new Streams(loop, exchange);
  }

  private final class Streams extends SocketConnection {
    private final Http2ConnectionHandler handler =
        new Http2ConnectionHandlerBuilder()
            .server(false)
            .frameListener(new Frames())
            .validateHeaders(false)
            .gracefulShutdownTimeoutMillis(0)
            .initialSettings(
                new Http2Settings()
                    .pushEnabled(false)
                    .initialWindowSize(WINDOW_BYTES)
                    .maxHeaderListSize(1 << 18))
            .build();
    private @Nullable ChannelHandlerContext context;
    private int stream;
    private boolean ended;
    private boolean hasStatus;

    Streams(EventLoop loop, Exchange exchange) {
      super(Http2Driver.this.request, endpoint, loop, exchange);
    }

    @Override
    void setUp(ChannelPipeline pipeline) throws IOException {
      SslHandler tls = pipeline.get(SslHandler.class);
      if (tls != null && !ApplicationProtocolNames.HTTP_2.equals(tls.applicationProtocol())) {
        throw new SSLException("the server does not offer HTTP/2");
      }
      pipeline.addLast(new Meter(), handler);
      context = pipeline.context(handler);
      try {
        handler
            .connection()
            .local()
            .flowController()
            .incrementWindowSize(handler.connection().connectionStream(), WINDOW_BYTES);
      } catch (Http2Exception e) {
        throw new IOException(e);
      }
      handler
          .connection()
          .addListener(
              new Http2ConnectionAdapter() {
                @Override
                public void onStreamClosed(Http2Stream closed) {
                  if (closed.id() == stream && !ended) {
                    broke(
                        new IOException(
                            "the stream was reset, or the server does not speak HTTP/2"));
                  }
                }
              });
    }

    @Override
    void write(boolean headOnly) {
      stream = handler.connection().local().incrementAndGetNextStreamId();
      hasStatus = false;
      boolean hasBody = request.body().isReadable();
      handler.encoder().writeHeaders(context, stream, headers, 0, !hasBody, channel().newPromise());
      if (hasBody && !headOnly) {
        writeBody(request.body().duplicate(), true);
      } else {
        handler.flush(context);
      }
    }

    @Override
    void writeBody(ByteBuf part, boolean last) {
      handler.encoder().writeData(context, stream, part, 0, last, channel().newPromise());
      handler.flush(context);
    }

    private final class Frames extends Http2FrameAdapter {
      @Override
      public void onHeadersRead(
          ChannelHandlerContext unused,
          int id,
          Http2Headers reply,
          int dependency,
          short weight,
          boolean exclusive,
          int padding,
          boolean last) {
        if (id == stream && !isClosed()) {
          heard(0);
          int code = reply.status() == null ? 0 : AsciiString.of(reply.status()).parseInt();
          if (code >= 200) {
            hasStatus = true;
            exchange.status(code);
          }
          ended = last && hasStatus;
        }
      }

      @Override
      public int onDataRead(
          ChannelHandlerContext unused, int id, ByteBuf data, int padding, boolean last) {
        if (id == stream && !isClosed()) {
          exchange.body(data);
          ended = last && hasStatus;
        }
        return data.readableBytes() + padding;
      }

      @Override
      public void onGoAwayRead(
          ChannelHandlerContext unused, int lastStream, long error, ByteBuf debug) {
        if (stream == 0) {
          closedByServer();
        }
      }
    }

    /** Sits before the codec, to count bytes and to act once the codec has seen all of a read. */
    private final class Meter extends ChannelDuplexHandler {
      @Override
      public void write(ChannelHandlerContext next, Object bytes, ChannelPromise promise) {
        exchange.traffic(((ByteBuf) bytes).readableBytes(), 0);
        next.write(bytes, promise);
      }

      @Override
      public void channelRead(ChannelHandlerContext next, Object bytes) {
        exchange.traffic(0, ((ByteBuf) bytes).readableBytes());
        next.fireChannelRead(bytes);
      }

      @Override
      public void channelReadComplete(ChannelHandlerContext next) {
        next.fireChannelReadComplete();
        if (ended) {
          ended = false;
          stream = 0;
          completed(
              !handler.connection().goAwayReceived()
                  && handler.connection().numActiveStreams() == 0);
        }
      }

      @Override
      public void channelInactive(ChannelHandlerContext next) {
        closedByServer();
        next.fireChannelInactive();
      }

      @Override
      public void exceptionCaught(ChannelHandlerContext next, Throwable cause) {
        broke(cause);
      }
    }
  }
}
