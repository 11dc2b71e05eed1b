package dev.bakeoff.kind.load.driver.grpc;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import dev.bakeoff.kind.load.driver.Decoder;
import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Driver;
import dev.bakeoff.kind.load.driver.EventFormat;
import dev.bakeoff.kind.load.driver.Exchange;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.kind.load.driver.http.Http2Driver;
import dev.bakeoff.kind.load.driver.socket.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Makes untimed calls with one message each way, one after another, on a connection of its own. */
final class BlockingCalls implements Exchange, AutoCloseable {
  /** A limit that suits the measured calls may be too short for a JVM's first. */
  private static final long LEAST_WAIT_SECONDS = 10;

  private final Driver driver;
  private final EventLoop loop;
  private final long waitSeconds;
  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private Driver.@Nullable Connection connection;
  private @Nullable Request request;
  private @Nullable Decoder decoder;
  private CompletableFuture<ByteString> reply = new CompletableFuture<>();

  /** A status other than OK. */
  static final class Refused extends IOException {
    private static final long serialVersionUID = 1L;

    Refused(String statusAndMessage) {
      super(statusAndMessage);
    }

    boolean is(String status) {
      return String.valueOf(getMessage()).startsWith(status);
    }
  }

  BlockingCalls(Destination destination) throws IOException {
    Messages.View asItIs = message -> ByteString.copyFrom(message).toByteArray();
    driver =
        new Http2Driver(
            destination.withoutSlowUpload(),
            (unused, exchange) -> new GrpcReply(exchange, asItIs, false));
    waitSeconds = Math.max(LEAST_WAIT_SECONDS, destination.timeout().toSeconds());
    loop =
        new MultiThreadIoEventLoopGroup(
                1, new DefaultThreadFactory("bakeoff-reflection", true), Transport.BEST.handlers())
            .next();
  }

  ByteString call(Request next) throws IOException {
    CompletableFuture<ByteString> awaited = new CompletableFuture<>();
    loop.execute(() -> start(next, awaited));
    try {
      return awaited.get(waitSeconds, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    } catch (TimeoutException | InterruptedException e) {
      throw new IOException("no answer to reflection in " + waitSeconds + " s");
    }
  }

  private void start(Request next, CompletableFuture<ByteString> awaited) {
    request = next;
    reply = awaited;
    body.reset();
    if (connection == null) {
      connection = driver.newConnection(loop, this);
      connection.open();
    } else {
      connected();
    }
  }

  @Override
  public void connected() {
    requireNonNull(connection).send(requireNonNull(request));
  }

  @Override
  public void decodeWith(Decoder ofReply) {
    decoder = ofReply;
  }

  @Override
  public boolean readsBody() {
    return true;
  }

  @Override
  public void body(ByteBuf part) {
    body.writeBytes(ByteBufUtil.getBytes(part));
  }

  @Override
  public void refused(String message) {
    reply.completeExceptionally(new Refused(message));
  }

  @Override
  public void completed(boolean reusable) {
    if (!reusable) {
      disconnect();
    }
    try {
      if (!reply.isDone()) {
        reply.complete(ByteString.readFrom(requireNonNull(decoder).decode(body.toByteArray())));
      }
    } catch (IOException e) {
      reply.completeExceptionally(e);
    }
  }

  @Override
  public void broke(Throwable cause, boolean midReply) {
    disconnect();
    reply.completeExceptionally(cause);
  }

  private void disconnect() {
    if (connection != null) {
      connection.close();
      connection = null;
    }
  }

  @Override
  public void close() {
    loop.execute(this::disconnect);
    loop.parent()
        .shutdownGracefully(0, 1, TimeUnit.SECONDS)
        .awaitUninterruptibly(2, TimeUnit.SECONDS);
  }

  @Override
  public boolean readsHeaders() {
    return false;
  }

  @Override
  public void firstByte() {}

  @Override
  public void stream(EventFormat format) {}

  @Override
  public void event() {}

  @Override
  public void status(int code) {}

  @Override
  public void encoding(String contentEncoding) {}

  @Override
  public void header(String name, String value) {}

  @Override
  public void rowEnded() {}

  @Override
  public void reconnecting() {}

  @Override
  public void traffic(int sent, int received) {}
}
