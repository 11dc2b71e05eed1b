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
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2FrameAdapter;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.Http2Settings;
import io.netty.handler.codec.http2.Http2Stream;
import io.netty.handler.ssl.ApplicationProtocolNames;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.AsciiString;
import java.io.IOException;
import java.net.ProtocolException;
import java.sql.Connection;
import java.util.Locale;
import java.util.Map;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** HTTP/2, one stream at a time on each connection. Without TLS it is by prior knowledge. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write shows as the stream's end.
final class Http2Driver implements Driver {
  private final Request request;
  private final Endpoint endpoint;
  private final Http2Headers headers;

  Http2Driver(Request request) throws IOException {
    this.request = request;
    endpoint = new Endpoint(request);
    headers =
        new DefaultHttp2Headers(false)
            .method(new AsciiString(request.method()))
            .scheme(new AsciiString(request.target().protocol().scheme()))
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
    return new ResendingConnection(request, exchange, resender -> new Streams(loop, resender));
  }

  private static String errorName(long code) {
    Http2Error known = Http2Error.valueOf(code);
    return known == null ? "error " + code : known.name();
  }

  private final class Streams extends SocketConnection {
    private final Http2ConnectionHandler handler =
        Http2Codec.forClient(new Frames(), this::badFrame);
    private final ResendingConnection resender;
    private @Nullable ChannelHandlerContext context;
    private boolean greeted;
    private int stream;
    private Http2Reply reply;

    /** The frame by which the server said that it has not processed the stream. */
    private @Nullable String turnedAwayBy;

    Streams(EventLoop loop, ResendingConnection resender) {
      super(Http2Driver.this.request, endpoint, loop, resender);
      this.resender = resender;
      reply = new Http2Reply(request, resender);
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
            .incrementWindowSize(handler.connection().connectionStream(), Http2Codec.WINDOW_BYTES);
      } catch (Http2Exception e) {
        throw new IOException(e);
      }
      handler
          .connection()
          .addListener(
              new Http2ConnectionAdapter() {
                @Override
                public void onStreamClosed(Http2Stream closed) {
                  if (awaits(closed.id())) {
                    broke(new IOException("the stream closed without a full reply"));
                  }
                }
              });
    }

    @Override
    void write(boolean headOnly) {
      stream = handler.connection().local().incrementAndGetNextStreamId();
      reply = new Http2Reply(request, exchange);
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

    /** Whether this is the request's stream, and its outcome is still open. */
    private boolean awaits(int id) {
      return id != 0 && id == stream && !reply.isComplete() && turnedAwayBy == null && !isClosed();
    }

    /** Unlike the loss of an idle connection, this is an error even before the reply has begun. */
    private void fail(String why) {
      heard(0);
      broke(new ProtocolException(why));
    }

    private void badFrame(Throwable cause) {
      int id = cause instanceof Http2Exception.StreamException of ? of.streamId() : stream;
      if (awaits(id)) {
        fail(
            greeted
                ? "the reply is not valid HTTP/2: " + cause.getMessage()
                : "the server does not speak HTTP/2");
      }
    }

    /** Runs after all of a read, so that a GOAWAY that follows the stream's end is known. */
    private void settle() {
      String how = turnedAwayBy;
      if (stream == 0 || isClosed() || (how == null && !reply.isComplete())) {
        return;
      }
      stream = 0;
      turnedAwayBy = null;
      boolean reusable =
          !handler.connection().goAwayReceived() && handler.connection().numActiveStreams() == 0;
      if (how == null) {
        completed(reusable);
      } else {
        // Only closing the connection stops a slow upload that is under way.
        resender.unprocessed(how, reusable && !request.isPaced());
      }
    }

    private final class Frames extends Http2FrameAdapter {
      @Override
      public void onSettingsRead(ChannelHandlerContext unused, Http2Settings settings) {
        greeted = true;
      }

      @Override
      public void onHeadersRead(
          ChannelHandlerContext unused,
          int id,
          Http2Headers fields,
          int dependency,
          short weight,
          boolean exclusive,
          int padding,
          boolean last) {
        if (awaits(id)) {
          heard(0);
          try {
            reply.headers(fields, last);
          } catch (ProtocolException e) {
            broke(e);
          }
        }
      }

      @Override
      public int onDataRead(
          ChannelHandlerContext unused, int id, ByteBuf data, int padding, boolean last) {
        int consumed = data.readableBytes() + padding;
        if (awaits(id)) {
          heard(0);
          try {
            reply.data(data, last);
          } catch (ProtocolException e) {
            broke(e);
          }
        }
        return consumed;
      }

      @Override
      public void onRstStreamRead(ChannelHandlerContext unused, int id, long error) {
        if (!awaits(id)) {
          return;
        }
        if (error == Http2Error.REFUSED_STREAM.code() && !reply.hasBegun()) {
          turnedAwayBy = errorName(error);
        } else {
          fail("the server reset the stream with " + errorName(error));
        }
      }

      @Override
      public void onGoAwayRead(
          ChannelHandlerContext unused, int lastStream, long error, ByteBuf debug) {
        if (stream == 0) {
          closedByServer();
        } else if (awaits(stream) && stream > lastStream && !reply.hasBegun()) {
          turnedAwayBy = "GOAWAY with " + errorName(error);
        } else if (stream == lastStream || error != Http2Error.NO_ERROR.code()) {
          // The server has taken the request or has failed, so it now owes a reply.
          heard(0);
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
        settle();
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
