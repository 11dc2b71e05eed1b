package dev.bakeoff.kind.load.driver.socket;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import io.netty.handler.ssl.SslHandler;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens one socket, with its TLS if the endpoint has that, and closes it. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed close shows as the channel's end.
public final class Dialer {
  private final Endpoint endpoint;
  private final EventLoop loop;
  private final Ready ready;
  private final Consumer<Throwable> failed;
  private @Nullable Channel channel;
  private boolean closed;

  /** What is done once the socket is up. */
  public interface Ready {
    void run(ChannelPipeline pipeline) throws IOException;
  }

  public Dialer(Endpoint endpoint, EventLoop loop, Ready ready, Consumer<Throwable> failed) {
    this.endpoint = endpoint;
    this.loop = loop;
    this.ready = ready;
    this.failed = failed;
  }

  public Channel channel() {
    return requireNonNull(channel);
  }

  public void open() {
    try {
      channel = endpoint.newChannel();
    } catch (ChannelException e) {
      failed.accept(e);
      return;
    }
    loop.register(channel).addListener(registered -> then(registered.cause(), this::connect));
  }

  private void connect(ChannelPipeline pipeline) {
    pipeline
        .connect(endpoint.address())
        .addListener(connected -> then(connected.cause(), this::shakeHands));
  }

  private void shakeHands(ChannelPipeline pipeline) throws IOException {
    SslHandler tls = pipeline.get(SslHandler.class);
    if (tls == null) {
      ready.run(pipeline);
    } else {
      tls.handshakeFuture().addListener(done -> then(explained(done.cause()), ready));
    }
  }

  private static @Nullable Throwable explained(@Nullable Throwable handshakeFailure) {
    return handshakeFailure instanceof ClosedChannelException
        ? new EOFException("the server closed the connection during the TLS handshake")
        : handshakeFailure;
  }

  private void then(@Nullable Throwable failure, Ready next) {
    if (failure != null) {
      failed.accept(failure);
    } else if (!closed) {
      try {
        next.run(channel().pipeline());
      } catch (IOException | RuntimeException | Error e) {
        // Netty would only log what its listeners throw, and the request would seem to time out.
        failed.accept(e);
      }
    }
  }

  public boolean isClosed() {
    return closed;
  }

  public void close() {
    closed = true;
    if (channel != null && channel.isRegistered()) {
      channel.close();
    }
  }
}
