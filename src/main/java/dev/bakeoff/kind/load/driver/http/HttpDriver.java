package dev.bakeoff.kind.load.driver.http;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Driver;
import dev.bakeoff.kind.load.driver.Exchange;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.kind.load.driver.socket.Encodings;
import dev.bakeoff.kind.load.driver.socket.Endpoint;
import dev.bakeoff.kind.load.driver.socket.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;

/** HTTP/1.1. */
public final class HttpDriver implements Driver {
  private final Destination destination;
  private final Endpoint endpoint;
  private final Encodings<SocketConnection.Encoded> encodings = new Encodings<>(this::encode);

  public HttpDriver(Destination destination) throws IOException {
    this.destination = destination;
    endpoint = new Endpoint(destination);
  }

  private SocketConnection.Encoded encode(Request request) {
    StringBuilder text = new StringBuilder(256);
    text.append(request.method()).append(' ').append(request.path()).append(" HTTP/1.1\r\n");
    for (Map.Entry<String, String> header : request.headers()) {
      text.append(header.getKey()).append(": ").append(header.getValue()).append("\r\n");
    }
    if (destination.chunked()) {
      text.append("Transfer-Encoding: chunked\r\n");
    } else if (destination.announcesLength(request)) {
      text.append("Content-Length: ").append(request.body().readableBytes()).append("\r\n");
    }
    text.append(destination.keepAlive() ? "\r\n" : "Connection: close\r\n\r\n");
    ByteBuf head = Wire.of(request, Wire.ascii(text.toString()));
    if (!destination.chunked() && !request.body().isReadable()) {
      return new SocketConnection.Encoded(head, head);
    }
    return new SocketConnection.Encoded(
        head,
        Wire.of(
            request,
            Stream.concat(Stream.of(head), Stream.of(chunk(request.body(), true)))
                .toArray(ByteBuf[]::new)));
  }

  private ByteBuf[] chunk(ByteBuf part, boolean last) {
    if (!destination.chunked()) {
      return new ByteBuf[] {part};
    }
    String end = last ? "0\r\n\r\n" : "";
    return part.isReadable()
        ? new ByteBuf[] {
          Wire.ascii(Integer.toHexString(part.readableBytes()) + "\r\n"),
          part,
          Wire.ascii("\r\n" + end)
        }
        : new ByteBuf[] {Wire.ascii(end)};
  }

  @Override
  public Connection newConnection(EventLoop loop, Exchange exchange) {
    return new SocketConnection(destination, endpoint, encodings, loop, exchange) {
      @Override
      protected HttpReplies setUp(ChannelPipeline pipeline) {
        return new HttpReplies(this, false, pipeline);
      }

      @Override
      protected ByteBuf framed(ByteBuf part, boolean last) {
        return Unpooled.wrappedBuffer(chunk(part, last));
      }
    };
  }
}
