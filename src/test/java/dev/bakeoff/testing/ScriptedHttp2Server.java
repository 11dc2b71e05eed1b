package dev.bakeoff.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.http2.DefaultHttp2FrameReader;
import io.netty.handler.codec.http2.DefaultHttp2FrameWriter;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.Http2CodecUtil;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2FrameAdapter;
import io.netty.handler.codec.http2.Http2FrameWriter;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.Http2Settings;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Answers each path with the frames that a test gives it, whether or not HTTP/2 allows them. */
public final class ScriptedHttp2Server implements AutoCloseable {
  private final EventLoopGroup group =
      new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  private final Map<String, Consumer<Stream>> scripts = new ConcurrentHashMap<>();
  private final Map<String, Integer> seen = new ConcurrentHashMap<>();
  private final Channel listener =
      new ServerBootstrap()
          .group(group)
          .channel(NioServerSocketChannel.class)
          .childHandler(
              new ChannelInitializer<Channel>() {
                @Override
                protected void initChannel(Channel channel) {
                  channel.pipeline().addLast(new Peer());
                }
              })
          .bind("127.0.0.1", 0)
          .syncUninterruptibly()
          .channel();

  /**
   * One request, and the means to answer it.
   *
   * @param number counts the requests for its path, from 1
   */
  public record Stream(ChannelHandlerContext context, Http2FrameWriter writer, int id, int number) {
    public Stream headers(boolean last, String... namesAndValues) {
      Http2Headers headers = new DefaultHttp2Headers(false);
      for (int i = 0; i < namesAndValues.length; i += 2) {
        headers.add(namesAndValues[i], namesAndValues[i + 1]);
      }
      writer.writeHeaders(context, id, headers, 0, last, context.newPromise());
      return this;
    }

    public Stream status(String code) {
      return headers(false, ":status", code);
    }

    public Stream data(boolean last, String text) {
      writer.writeData(
          context, id, Unpooled.copiedBuffer(text, UTF_8), 0, last, context.newPromise());
      return this;
    }

    public Stream ok() {
      return status("200").data(true, "Hello");
    }

    public Stream reset(Http2Error error) {
      writer.writeRstStream(context, id, error.code(), context.newPromise());
      return this;
    }

    public Stream goAway(int lastStream, Http2Error error) {
      writer.writeGoAway(
          context,
          Math.max(0, lastStream),
          error.code(),
          Unpooled.EMPTY_BUFFER,
          context.newPromise());
      return this;
    }

    public void hangUp() {
      context.flush().close();
    }
  }

  /** Returns the URL at which {@code script} answers. */
  public String on(String name, Consumer<Stream> script) {
    scripts.put("/" + name, script);
    return "http://127.0.0.1:"
        + ((InetSocketAddress) listener.localAddress()).getPort()
        + "/"
        + name;
  }

  public int requests(String name) {
    return seen.getOrDefault("/" + name, 0);
  }

  @Override
  public void close() {
    group.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
  }

  private final class Peer extends ByteToMessageDecoder {
    private final DefaultHttp2FrameReader reader = new DefaultHttp2FrameReader();
    private final Http2FrameWriter writer = new DefaultHttp2FrameWriter();
    private final Frames frames = new Frames();
    private boolean greeted;
    private String path = "";

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused)
        throws Http2Exception {
      if (!greeted) {
        int preface = Http2CodecUtil.connectionPrefaceBuf().readableBytes();
        if (in.readableBytes() < preface) {
          return;
        }
        greeted = true;
        in.skipBytes(preface);
        writer.writeSettings(context, new Http2Settings(), context.newPromise());
        writer.writeSettingsAck(context, context.newPromise());
      }
      reader.readFrame(context, in, frames);
      context.flush();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      context.close();
    }

    private final class Frames extends Http2FrameAdapter {
      @Override
      public void onHeadersRead(
          ChannelHandlerContext context, int id, Http2Headers headers, int padding, boolean last) {
        path = headers.path().toString();
        answerIf(last, context, id);
      }

      @Override
      public int onDataRead(
          ChannelHandlerContext context, int id, ByteBuf data, int padding, boolean last) {
        answerIf(last, context, id);
        return 0;
      }

      private void answerIf(boolean last, ChannelHandlerContext context, int id) {
        if (last) {
          scripts
              .get(path)
              .accept(new Stream(context, writer, id, seen.merge(path, 1, Integer::sum)));
        }
      }
    }
  }
}
