package dev.bakeoff.kind.load.driver.gateway;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Driver;
import dev.bakeoff.kind.load.driver.Exchange;
import dev.bakeoff.kind.load.driver.http.HttpReplies;
import dev.bakeoff.kind.load.driver.http.SocketConnection;
import dev.bakeoff.kind.load.driver.socket.Encodings;
import dev.bakeoff.kind.load.driver.socket.Endpoint;
import dev.bakeoff.kind.load.driver.socket.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** uwsgi and SCGI: a block of variables, the body, and a reply after which the server closes. */
public final class GatewayDriver implements Driver {
  private final Destination destination;
  private final Endpoint endpoint;
  private final Encodings<SocketConnection.Encoded> encodings;

  /** {@code block} writes the CGI variables in the protocol's way. */
  public GatewayDriver(Destination destination, Function<Map<String, String>, ByteBuf> block)
      throws IOException {
    this.destination = destination;
    endpoint = new Endpoint(destination);
    encodings =
        new Encodings<>(
            request -> {
              ByteBuf head = Wire.of(request, block.apply(CgiVariables.of(destination, request)));
              return new SocketConnection.Encoded(head, Wire.of(request, head, request.body()));
            });
  }

  public static ByteBuf uwsgi(Map<String, String> variables) {
    ByteBuf packet = Unpooled.buffer().writeInt(0);
    variables.forEach(
        (name, value) ->
            Stream.of(name, value)
                .forEach(
                    text ->
                        packet.writeShortLE(text.length()).writeCharSequence(text, ISO_8859_1)));
    int length = packet.readableBytes() - 4;
    if (length > 0xFFFF) {
      throw new UncheckedIOException(
          new IOException("the headers are over uwsgi's limit of 64 KiB"));
    }
    return packet.setShortLE(1, length);
  }

  public static ByteBuf scgi(Map<String, String> variables) {
    variables.put("SCGI", "1");
    String block =
        variables.entrySet().stream()
            .map(entry -> entry.getKey() + "\0" + entry.getValue() + "\0")
            .collect(joining());
    return Wire.ascii(block.length() + ":" + block + ",");
  }

  @Override
  public Connection newConnection(EventLoop loop, Exchange exchange) {
    return new SocketConnection(destination, endpoint, encodings, loop, exchange) {
      @Override
      protected HttpReplies setUp(ChannelPipeline pipeline) {
        pipeline.addLast(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelRead(ChannelHandlerContext context, Object bytes) {
                heard(((ByteBuf) bytes).readableBytes());
                context.fireChannelRead(bytes);
              }
            },
            new StatusLine());
        return new HttpReplies(this, true, pipeline);
      }

      @Override
      protected ByteBuf framed(ByteBuf part, boolean last) {
        return part;
      }
    };
  }
}
