package dev.bakeoff.load.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.sql.Connection;
import java.util.Map;
import java.util.stream.Stream;

/** uwsgi and SCGI: a block of variables, the body, and a reply after which the server closes. */
final class GatewayDriver implements Driver {
  private final Request request;
  private final Endpoint endpoint;
  private final ByteBuf head;
  private final ByteBuf whole;

  GatewayDriver(Request request, ByteBuf variables) throws IOException {
    this.request = request;
    endpoint = new Endpoint(request);
    head = Wire.join(variables);
    whole = Wire.join(head, request.body());
  }

  static ByteBuf uwsgi(Request request) throws IOException {
    ByteBuf packet = Unpooled.buffer().writeInt(0);
    CgiVariables.of(request)
        .forEach(
            (name, value) ->
                Stream.of(name, value)
                    .forEach(
                        text ->
                            packet
                                .writeShortLE(text.length())
                                .writeCharSequence(text, ISO_8859_1)));
    int length = packet.readableBytes() - 4;
    if (length > 0xFFFF) {
      throw new IOException("the headers are over uwsgi's limit of 64 KiB");
    }
    return packet.setShortLE(1, length);
  }

  static ByteBuf scgi(Request request) {
    Map<String, String> variables = CgiVariables.of(request);
    variables.put("SCGI", "1");
    String block =
        variables.entrySet().stream()
            .map(entry -> entry.getKey() + "\0" + entry.getValue() + "\0")
            .collect(joining());
    return Wire.ascii(block.length() + ":" + block + ",");
  }

  @Override
  public Connection newConnection(EventLoop loop, Exchange exchange) {
    return new SocketConnection(request, endpoint, loop, exchange) {
      @Override
      void setUp(ChannelPipeline pipeline) {
        pipeline.addLast(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelRead(ChannelHandlerContext context, Object bytes) {
                heard(((ByteBuf) bytes).readableBytes());
                context.fireChannelRead(bytes);
              }
            },
            new StatusLine());
        new HttpReplies(this, true, pipeline).expect();
      }

      @Override
      void write(boolean headOnly) {
        transmit((headOnly ? head : whole).duplicate());
      }

      @Override
      void writeBody(ByteBuf part, boolean last) {
        transmit(part);
      }
    };
  }
}
