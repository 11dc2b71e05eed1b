package dev.bakeoff.kind.load.driver.http;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Driver;
import dev.bakeoff.kind.load.driver.Exchange;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.kind.load.driver.socket.Dialer;
import dev.bakeoff.kind.load.driver.socket.Encodings;
import dev.bakeoff.kind.load.driver.socket.Endpoint;
import dev.bakeoff.kind.load.driver.socket.SlowUpload;
import dev.bakeoff.kind.load.driver.socket.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import java.io.EOFException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** What the protocols with one request at a time on a socket share. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write shows as the channel's end.
public abstract class SocketConnection implements Driver.Connection {
  public final Exchange exchange;

  private final Destination destination;
  private final EventLoop loop;
  private final Dialer dialer;
  private final Encodings<Encoded> encodings;
  private @Nullable HttpReplies replies;
  private @Nullable SlowUpload upload;
  private boolean hasBody;
  private boolean isLast;
  private boolean heard;

  /** A request as bytes: what comes before its body, and all of it. */
  public record Encoded(ByteBuf head, ByteBuf whole) {}

  public SocketConnection(
      Destination destination,
      Endpoint endpoint,
      Encodings<Encoded> encodings,
      EventLoop loop,
      Exchange exchange) {
    this.destination = destination;
    this.loop = loop;
    this.exchange = exchange;
    this.encodings = encodings.forAnotherConnection();
    dialer = new Dialer(endpoint, loop, this::ready, this::broke);
  }

  /** Adds the protocol's handlers, once the connection and its TLS are up. Returns the last. */
  protected abstract HttpReplies setUp(ChannelPipeline pipeline);

  /** A part of a slow body, as the protocol sends it. */
  protected abstract ByteBuf framed(ByteBuf part, boolean last);

  @Override
  public final void open() {
    dialer.open();
  }

  private void ready(ChannelPipeline pipeline) {
    replies = setUp(pipeline);
    exchange.connected();
  }

  @Override
  public final void send(Request request) {
    heard = false;
    hasBody = request.body().isReadable();
    isLast = !destination.keepAlive() || request.asksToClose();
    Encoded encoded;
    try {
      encoded = encodings.of(request);
    } catch (UncheckedIOException unfit) {
      exchange.broke(requireNonNull(unfit.getCause()), true);
      return;
    }
    requireNonNull(replies).expect(request);
    if (destination.paces(request)) {
      transmit(encoded.head.duplicate());
      upload =
          new SlowUpload(
              destination, request.body(), loop, (part, last) -> transmit(framed(part, last)));
    } else {
      writeWhole(encoded.whole);
    }
  }

  /** A plain socket nearly always takes all at once, and then Netty's queue is not needed. */
  private void writeWhole(ByteBuf bytes) {
    int written = Transport.tryWrite(dialer.channel(), bytes);
    exchange.traffic(written, 0);
    if (written < bytes.readableBytes()) {
      transmit(bytes.slice(written, bytes.readableBytes() - written));
    }
  }

  private void transmit(ByteBuf bytes) {
    exchange.traffic(bytes.readableBytes(), 0);
    dialer.channel().writeAndFlush(bytes, dialer.channel().voidPromise());
  }

  /** Notes that the reply has begun, after which a lost connection is an error. */
  public final void heard(int bytes) {
    heardWhole(bytes);
    exchange.firstByte();
  }

  /** The same for a reply that one read has brought whole, whose first byte needs no time. */
  final void heardWhole(int bytes) {
    heard = true;
    exchange.traffic(0, bytes);
  }

  public final boolean isClosed() {
    return dialer.isClosed();
  }

  public final void completed(boolean reusable) {
    if (!isClosed()) {
      // After an early reply the server would take the rest of the body for a request.
      boolean sentAll = !stopUpload() && (!hasBody || Transport.hasSentAll(dialer.channel()));
      exchange.completed(reusable && sentAll && !isLast);
    }
  }

  private boolean stopUpload() {
    return upload != null && upload.stop();
  }

  public final void broke(Throwable cause) {
    if (!isClosed()) {
      exchange.broke(cause, heard);
    }
  }

  public final void closedByServer() {
    broke(ending(heard));
  }

  public static EOFException ending(boolean midReply) {
    return new EOFException(
        midReply ? "the reply was cut short" : "the server closed the connection without a reply");
  }

  @Override
  public final void close() {
    stopUpload();
    dialer.close();
  }
}
