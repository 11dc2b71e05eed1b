package dev.bakeoff.load.driver;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.sql.Connection;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** HTTP/1.1. */
final class HttpDriver implements Driver {
  private final Request request;
  private final Endpoint endpoint;
  private final ByteBuf head;
  private final ByteBuf whole;

  HttpDriver(Request request) throws IOException {
    this.request = request;
    endpoint = new Endpoint(request);
    StringBuilder text =
        new StringBuilder(request.method() + " " + request.target().path() + " HTTP/1.1\r\n");
    request
        .headers()
        .forEach(
            header ->
                text.append(header.getKey()).append(": ").append(header.getValue()).append("\r\n"));
    text.append(
        request.chunked()
            ? "Transfer-Encoding: chunked\r\n"
            : request.announcesLength()
                ? "Content-Length: " + request.body().readableBytes() + "\r\n"
                : "");
    text.append(request.keepAlive() ? "\r\n" : "Connection: close\r\n\r\n");
    head = Wire.join(Wire.ascii(text.toString()));
    whole =
        Wire.join(
            Stream.concat(Stream.of(head), Stream.of(framed(request.body(), true)))
                .toArray(ByteBuf[]::new));
  }

  private ByteBuf[] framed(ByteBuf part, boolean last) {
    if (!request.chunked()) {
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
    return new SocketConnection(request, endpoint, loop, exchange) {
      private @Nullable HttpReplies replies;

      @Override
      void setUp(ChannelPipeline pipeline) {
        replies = new HttpReplies(this, false, pipeline);
      }

      @Override
      void write(boolean headOnly) {
        requireNonNull(replies).expect();
        transmit((headOnly ? head : whole).duplicate());
      }

      @Override
      void writeBody(ByteBuf part, boolean last) {
        transmit(Unpooled.wrappedBuffer(framed(part, last)));
      }
    };
  }
}
