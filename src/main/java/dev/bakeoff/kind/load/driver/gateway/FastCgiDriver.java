package dev.bakeoff.kind.load.driver.gateway;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Driver;
import dev.bakeoff.kind.load.driver.Exchange;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.kind.load.driver.http.HttpReplies;
import dev.bakeoff.kind.load.driver.http.SocketConnection;
import dev.bakeoff.kind.load.driver.socket.Encodings;
import dev.bakeoff.kind.load.driver.socket.Endpoint;
import dev.bakeoff.kind.load.driver.socket.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.io.IOException;
import java.util.List;

/** FastCGI in the responder role, with a connection for each request. */
public final class FastCgiDriver implements Driver {
  public static final int END_REQUEST = 3;
  public static final int STDOUT = 6;
  private static final int BEGIN_REQUEST = 1;
  private static final int PARAMS = 4;
  private static final int STDIN = 5;
  private static final int HEADER_BYTES = 8;
  private static final int LARGEST_CONTENT = 0xFFF8;

  private final Destination destination;
  private final Endpoint endpoint;
  private final Encodings<SocketConnection.Encoded> encodings = new Encodings<>(this::encode);

  public FastCgiDriver(Destination destination) throws IOException {
    this.destination = destination;
    endpoint = new Endpoint(destination);
  }

  private SocketConnection.Encoded encode(Request request) {
    ByteBuf pairs = Unpooled.buffer();
    CgiVariables.of(destination, request)
        .forEach(
            (name, value) -> {
              writeLength(pairs, name.length());
              writeLength(pairs, value.length());
              pairs.writeCharSequence(name + value, ISO_8859_1);
            });
    ByteBuf head =
        Wire.of(
            request,
            records(BEGIN_REQUEST, Unpooled.buffer().writeShort(1).writeZero(6), false),
            records(PARAMS, pairs, true));
    return new SocketConnection.Encoded(
        head, Wire.of(request, head, records(STDIN, request.body(), true)));
  }

  private static void writeLength(ByteBuf out, int length) {
    if (length < 0x80) {
      out.writeByte(length);
    } else {
      out.writeInt(length | 0x80000000);
    }
  }

  /** A stream's content as records; an empty one ends the stream. */
  public static ByteBuf records(int type, ByteBuf content, boolean end) {
    ByteBuf out = Unpooled.buffer(content.readableBytes() + 2 * HEADER_BYTES);
    for (ByteBuf rest = content.duplicate(); rest.isReadable(); ) {
      int length = Math.min(LARGEST_CONTENT, rest.readableBytes());
      header(out, type, length).writeBytes(rest, length);
    }
    return end ? header(out, type, 0) : out;
  }

  private static ByteBuf header(ByteBuf out, int type, int length) {
    return out.writeByte(1).writeByte(type).writeShort(1).writeShort(length).writeShort(0);
  }

  @Override
  public Connection newConnection(EventLoop loop, Exchange exchange) {
    return new SocketConnection(destination, endpoint, encodings, loop, exchange) {
      @Override
      protected HttpReplies setUp(ChannelPipeline pipeline) {
        pipeline.addLast(new Output(this), new StatusLine());
        return new HttpReplies(this, true, pipeline);
      }

      @Override
      protected ByteBuf framed(ByteBuf part, boolean last) {
        return records(STDIN, part, last);
      }
    };
  }

  /** Unwraps the application's output. Only the record that ends the request ends it. */
  private static final class Output extends ByteToMessageDecoder {
    private final SocketConnection connection;
    private boolean finished;

    Output(SocketConnection connection) {
      this.connection = connection;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) throws Exception {
      connection.heard(((ByteBuf) bytes).readableBytes());
      super.channelRead(context, bytes);
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out)
        throws IOException {
      int start = in.readerIndex();
      if (in.getByte(start) != 1) {
        throw new IOException("the reply is not FastCGI");
      }
      int size =
          in.readableBytes() < HEADER_BYTES
              ? Integer.MAX_VALUE
              : HEADER_BYTES + in.getUnsignedShort(start + 4) + in.getUnsignedByte(start + 6);
      if (in.readableBytes() >= size) {
        if (in.getByte(start + 1) == STDOUT) {
          out.add(in.retainedSlice(start + HEADER_BYTES, in.getUnsignedShort(start + 4)));
        }
        finished |= in.getByte(start + 1) == END_REQUEST;
        in.skipBytes(size);
      }
    }

    /** To the decoders that follow, the end of the request is the end of their connection. */
    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
      discardSomeReadBytes();
      if (finished) {
        context.fireChannelInactive();
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) throws Exception {
      if (!finished) {
        connection.closedByServer();
      }
      super.channelInactive(context);
    }
  }
}
