package dev.bakeoff.load.driver;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import io.netty.handler.ssl.SslHandler;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What the socket protocols share: connecting, counting bytes, slow uploads, and closing. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close shows as the channel's end.
abstract class SocketConnection implements Driver.Connection {
  private static final int PACED_WRITES_PER_SECOND = 50;

  final Request request;
  final Exchange exchange;
  private final Endpoint endpoint;
  private final EventLoop loop;
  private @Nullable Channel channel;
  private boolean closed;
  private boolean uploading;
  private boolean heard;

  SocketConnection(Request request, Endpoint endpoint, EventLoop loop, Exchange exchange) {
    this.request = request;
    this.endpoint = endpoint;
    this.loop = loop;
    this.exchange = exchange;
  }

  /** Adds the protocol's handlers, once the connection and its TLS are up. */
  abstract void setUp(ChannelPipeline pipeline) throws IOException;

  /** Writes the whole request or, if {@code headOnly}, what comes before the body. */
  abstract void write(boolean headOnly);

  abstract void writeBody(ByteBuf part, boolean last);

  final Channel channel() {
    return requireNonNull(channel);
  }

  @Override
  public final void open() {
    try {
      channel = endpoint.newChannel();
    } catch (ChannelException e) {
      broke(e);
      return;
    }
    loop.register(channel)
        .addListener(
            registered ->
                then(
                    registered.cause(),
                    () ->
                        channel()
                            .connect(endpoint.address())
                            .addListener(connected -> then(connected.cause(), this::shakeHands))));
  }

  private void shakeHands() {
    SslHandler tls = channel().pipeline().get(SslHandler.class);
    if (tls == null) {
      ready();
    } else {
      tls.handshakeFuture().addListener(done -> then(explained(done.cause()), this::ready));
    }
  }

  private static @Nullable Throwable explained(@Nullable Throwable handshakeFailure) {
    return handshakeFailure instanceof ClosedChannelException
        ? new EOFException("the server closed the connection during the TLS handshake")
        : handshakeFailure;
  }

  private void then(@Nullable Throwable failure, Runnable next) {
    if (failure != null) {
      broke(failure);
    } else if (!closed) {
      try {
        next.run();
      } catch (RuntimeException | Error e) {
        // Netty would only log what its listeners throw, and the request would seem to time out.
        broke(e);
      }
    }
  }

  private void ready() {
    try {
      setUp(channel().pipeline());
      exchange.connected();
    } catch (IOException e) {
      broke(e);
    }
  }

  @Override
  public final void send() {
    heard = false;
    uploading = request.isPaced();
    write(uploading);
    if (uploading) {
      upload(0, System.nanoTime());
    }
  }

  /** Sends the next slice of a slow body. Slices are due by the clock, so delays do not add up. */
  private void upload(int sent, long due) {
    int total = request.body().readableBytes();
    int boundary = !request.uploadPause().isZero() && sent < total / 2 ? total / 2 : total;
    int length =
        request.uploadRate() == 0
            ? boundary - sent
            : (int)
                Math.min(
                    boundary - sent, Math.max(1, request.uploadRate() / PACED_WRITES_PER_SECOND));
    long sliceDue =
        due
            + (request.uploadRate() == 0 ? 0 : (long) (length * 1e9 / request.uploadRate()))
            + (sent == total / 2 ? request.uploadPause().toNanos() : 0);
    loop.schedule(
        () -> {
          if (!closed) {
            uploading = sent + length < total;
            writeBody(request.body().slice(sent, length), !uploading);
            if (uploading) {
              upload(sent + length, sliceDue);
            }
          }
        },
        sliceDue - System.nanoTime(),
        TimeUnit.NANOSECONDS);
  }

  final void transmit(ByteBuf bytes) {
    exchange.traffic(bytes.readableBytes(), 0);
    channel().writeAndFlush(bytes, channel().voidPromise());
  }

  /** Notes that the reply has begun, after which a lost connection is an error. */
  final void heard(int bytes) {
    heard = true;
    exchange.traffic(0, bytes);
  }

  final boolean isClosed() {
    return closed;
  }

  final void completed(boolean reusable) {
    if (!closed) {
      // After an early reply the server would take the rest of the body for a request.
      boolean sentAll =
          !uploading
              && (!request.body().isReadable()
                  || channel().bytesBeforeUnwritable()
                      > channel().config().getWriteBufferHighWaterMark() - 1L);
      exchange.completed(reusable && sentAll && request.keepAlive());
    }
  }

  final void broke(Throwable cause) {
    if (!closed) {
      exchange.broke(cause, heard);
    }
  }

  final void closedByServer() {
    broke(
        new EOFException(
            heard
                ? "the reply was cut short"
                : "the server closed the connection without a reply"));
  }

  @Override
  public final void close() {
    closed = true;
    if (channel != null && channel.isRegistered()) {
      channel.close();
    }
  }
}
