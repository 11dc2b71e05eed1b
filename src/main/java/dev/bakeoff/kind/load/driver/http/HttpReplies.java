package dev.bakeoff.kind.load.driver.http;

import dev.bakeoff.kind.load.driver.EventFormat;
import dev.bakeoff.kind.load.driver.Request;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.PrematureChannelClosureException;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads HTTP/1 replies with Netty's decoder, for HTTP itself and for the CGI-like protocols. */
public final class HttpReplies extends ChannelInboundHandlerAdapter {
  public static final int LONGEST_HEAD = 1 << 18;

  private final SocketConnection connection;
  private final boolean gateway;
  private final Decoder decoder;
  private final @Nullable PlainReply plain;
  private boolean toHead;
  private boolean begun;
  private boolean awaited;
  private boolean informational;
  private boolean reusable;
  private boolean ended;

  /** A {@code gateway} may give its status in a header, and serves one request on a connection. */
  public HttpReplies(SocketConnection connection, boolean gateway, ChannelPipeline pipeline) {
    this.connection = connection;
    this.gateway = gateway;
    decoder = new Decoder(connection.exchange.readsHeaders());
    plain = gateway || connection.exchange.readsHeaders() ? null : new PlainReply();
    pipeline.addLast(decoder, this);
  }

  /** Netty's, told which requests have replies without bodies. */
  private final class Decoder extends HttpResponseDecoder {
    Decoder(boolean keepsHeaders) {
      super(decoding(keepsHeaders));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) throws Exception {
      if (tookShortPath((ByteBuf) bytes)) {
        return;
      }
      if (!gateway) {
        connection.heard(((ByteBuf) bytes).readableBytes());
      }
      super.channelRead(context, bytes);
    }

    @Override
    protected boolean isContentAlwaysEmpty(HttpMessage message) {
      if (gateway) {
        applyStatusHeader((HttpResponse) message);
      }
      return toHead || super.isContentAlwaysEmpty(message);
    }

    boolean hasLeftovers() {
      return internalBuffer().isReadable();
    }
  }

  private static void applyStatusHeader(HttpResponse response) {
    String status = response.headers().get("Status");
    if (status != null) {
      response.setStatus(HttpResponseStatus.parseLine(status));
    }
  }

  static HttpDecoderConfig decoding(boolean keepsHeaders) {
    HttpDecoderConfig config =
        new HttpDecoderConfig()
            .setMaxHeaderSize(LONGEST_HEAD)
            .setMaxInitialLineLength(LONGEST_HEAD)
            .setMaxChunkSize(Integer.MAX_VALUE)
            .setValidateHeaders(false)
            .setStrictLineParsing(false)
            .setAllowDuplicateContentLengths(true);
    return keepsHeaders ? config : config.setHeadersFactory(FramingHeaders.FACTORY);
  }

  public void expect(Request request) {
    awaited = true;
    begun = false;
    toHead = request.isHead();
  }

  private boolean tookShortPath(ByteBuf bytes) {
    boolean isFirst = awaited && !begun && !decoder.hasLeftovers() && !connection.isClosed();
    begun = true;
    int size = bytes.readableBytes();
    if (plain == null || !isFirst || toHead || !plain.read(bytes)) {
      return false;
    }
    try {
      connection.heardWhole(size);
      connection.exchange.status(plain.status());
      connection.exchange.body(bytes);
    } finally {
      bytes.release();
    }
    reusable = true;
    ended = true;
    return true;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    try {
      if (connection.isClosed()) {
        return;
      }
      if (ended) {
        reusable = false;
      } else if (!awaited || !(message instanceof HttpObject part)) {
        connection.broke(new IOException("the server sent what nobody asked for"));
      } else if (part.decoderResult().isFailure()) {
        Throwable cause = part.decoderResult().cause();
        connection.broke(
            cause instanceof OutOfMemoryError
                ? cause
                : new IOException(
                    cause instanceof PrematureChannelClosureException
                        ? "the reply was cut short"
                        : "the reply is not HTTP: " + cause.getMessage()));
      } else {
        accept(part);
      }
    } finally {
      ReferenceCountUtil.release(message);
    }
  }

  private void accept(HttpObject part) {
    if (part instanceof HttpResponse response) {
      int code = response.status().code();
      informational = code < 200 && code != 101;
      if (!informational) {
        reusable = !gateway && code != 101 && HttpUtil.isKeepAlive(response);
        connection.exchange.status(code);
        if (connection.exchange.readsHeaders()) {
          response
              .headers()
              .forEach(each -> connection.exchange.header(each.getKey(), each.getValue()));
        }
        EventFormat format = EventFormat.of(response.headers().get(HttpHeaderNames.CONTENT_TYPE));
        if (format != null && !toHead) {
          connection.exchange.stream(format);
        }
        if (response.headers().contains(HttpHeaderNames.CONTENT_ENCODING)) {
          connection.exchange.encoding(
              String.join(",", response.headers().getAll(HttpHeaderNames.CONTENT_ENCODING)));
        }
      }
    }
    if (part instanceof HttpContent content && !informational) {
      connection.exchange.body(content.content());
      ended = part instanceof LastHttpContent;
    }
  }

  /**
   * A reply ends here, and not at its last byte, so that surplus bytes never pass for the next one.
   */
  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    if (ended) {
      ended = false;
      awaited = false;
      connection.completed(reusable && !decoder.hasLeftovers() && context.channel().isActive());
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    channelReadComplete(context);
    connection.closedByServer();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    // A server that has replied early may refuse the rest of the upload; its reply is yet to be
    // read.
    if (cause instanceof io.netty.channel.socket.ChannelOutputShutdownException
        || String.valueOf(cause.getMessage()).contains("Broken pipe")) {
      return;
    }
    reusable = false;
    channelReadComplete(context);
    connection.broke(cause);
  }
}
