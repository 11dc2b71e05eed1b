package dev.bakeoff.load;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.load.driver.Driver;
import dev.bakeoff.load.driver.Exchange;
import dev.bakeoff.load.driver.Feature;
import dev.bakeoff.load.driver.Request;
import dev.bakeoff.process.net.ConnectionErrors;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One connection's worth of load. It lives on one event loop, and has one request at a time. */
@SuppressWarnings("FutureReturnValueIgnored") // Timers are never cancelled.
final class Client implements Exchange {
  private static final long NEVER = Long.MAX_VALUE;
  private static final long PAUSE_AFTER_REFUSAL = 1_000_000;

  private final Driver driver;
  private final EventLoop loop;
  private final ReplyCheck check;
  private final AtomicBoolean everConnected;
  private final long timeout;
  private final boolean blocks;
  private final boolean idempotent;
  private final AtomicLong deadline = new AtomicLong(NEVER);
  private volatile Driver.@Nullable Connection connection;
  private Phase phase;
  private Counts counts;
  private State state = State.IDLE;
  private boolean used;
  private long due;
  private long right;
  private long lastEnd;
  private boolean endedRight;

  private enum State {
    IDLE,
    CONNECTING_AHEAD,
    CONNECTING,
    WAITING,
    STOPPED
  }

  Client(
      Driver driver,
      Request request,
      EventLoop loop,
      Expectations expected,
      AtomicBoolean everConnected,
      Phase phase,
      Counts counts) {
    this.driver = driver;
    this.loop = loop;
    this.check = new ReplyCheck(expected, phase.pace.connections());
    this.everConnected = everConnected;
    this.timeout = request.timeout().toNanos();
    this.blocks = request.target().protocol().has(Feature.BLOCKING);
    this.idempotent = request.isIdempotent();
    this.phase = phase;
    this.counts = counts;
  }

  /** With {@code connectOnly}, the phase just opens the connection. */
  void begin(Phase next, Counts nextCounts, boolean connectOnly) {
    phase = next;
    counts = nextCounts;
    right = 0;
    lastEnd = phase.start;
    endedRight = false;
    try {
      if (connectOnly) {
        due = System.nanoTime();
        deadline.lazySet(due + timeout);
        connect(State.CONNECTING_AHEAD);
      } else {
        carryOn(System.nanoTime(), 0, true);
      }
    } catch (RuntimeException | Error e) {
      failItself(e);
    }
  }

  /** What it did in the last phase. Any thread may ask, once that phase is over. */
  Throughput.Share share() {
    return new Throughput.Share(right, (lastEnd - phase.start) / 1e9, endedRight);
  }

  /** The event loop would swallow what is thrown on it, and the request would seem to time out. */
  private void failItself(Throwable cause) {
    phase.fail(
        cause instanceof BadInput plain
            ? plain
            : Troubles.ownFault(cause, true).orElseGet(() -> new IllegalStateException(cause)));
  }

  private void carryOn(long now, long pause, boolean mayRecurse) {
    long next = phase.claim(now + pause);
    if (next == Phase.NO_MORE) {
      phase.active.countDown();
    } else if (next - now > 0) {
      loop.schedule(
          () -> issue(phase.pace.rate() > 0 ? next : System.nanoTime()),
          next - System.nanoTime(),
          TimeUnit.NANOSECONDS);
    } else if (mayRecurse && !blocks) {
      issue(next);
    } else {
      loop.execute(() -> issue(next));
    }
  }

  private void issue(long dueAt) {
    if (state == State.STOPPED) {
      return;
    }
    // Timed from when the request was due, so that a stalled server cannot hide its queue.
    due = dueAt;
    deadline.lazySet(due + timeout);
    Driver.Connection open = connection;
    try {
      if (phase.pace.rate() > 0 && System.nanoTime() - due >= timeout) {
        finish(ErrorKind.TIMEOUT, () -> "it waited that long for a free connection");
      } else if (open == null) {
        connect(State.CONNECTING);
      } else {
        send(open);
      }
    } catch (RuntimeException | Error e) {
      failItself(e);
    }
  }

  private void connect(State connecting) {
    state = connecting;
    used = false;
    Driver.Connection fresh = driver.newConnection(loop, this);
    connection = fresh;
    fresh.open();
  }

  private void send(Driver.Connection open) {
    state = State.WAITING;
    check.reset();
    open.send();
  }

  @Override
  public void connected() {
    everConnected.lazySet(true);
    if (state == State.CONNECTING) {
      send(requireNonNull(connection));
    } else {
      // The server may close it before the burst, which is no error.
      used = true;
      endConnectingAhead();
    }
  }

  private void endConnectingAhead() {
    state = State.IDLE;
    deadline.lazySet(NEVER);
    phase.active.countDown();
  }

  @Override
  public void status(int code) {
    check.status(code);
  }

  @Override
  public void encoding(String contentEncoding) {
    check.encoding(contentEncoding);
  }

  @Override
  public void refused(String message) {
    check.refused(message);
  }

  @Override
  public boolean readsBody() {
    return check.readsBody();
  }

  @Override
  public void body(ByteBuf part) {
    check.body(part);
  }

  @Override
  public void rowEnded() {
    check.rowEnded();
  }

  @Override
  public void reconnecting() {
    counts.reconnects++;
  }

  @Override
  public void traffic(int sent, int received) {
    counts.sent += sent;
    counts.received += received;
  }

  @Override
  public void completed(boolean reusable) {
    used = true;
    if (!reusable) {
      disconnect();
    }
    if (state == State.WAITING) {
      // The clock is read first, since decoding and comparing the body are not the server's time.
      long now = System.nanoTime();
      try {
        finish(now, check.finish(), null);
      } catch (RuntimeException | Error e) {
        failItself(e);
      }
    }
  }

  @Override
  public void broke(Throwable cause, boolean midReply) {
    disconnect();
    Optional<RuntimeException> ownFault = Troubles.ownFault(cause, everConnected.get());
    if (ownFault.isPresent()) {
      phase.fail(ownFault.get());
    } else if (state == State.WAITING && used && !midReply && idempotent) {
      // The server closed an idle connection just as it was used again.
      reconnecting();
      connect(State.CONNECTING);
    } else if (state == State.WAITING) {
      finish(ErrorKind.RESET, () -> ConnectionErrors.describe(cause));
    } else if (state == State.CONNECTING || state == State.CONNECTING_AHEAD) {
      Troubles.fatal(cause, everConnected.get()).ifPresent(phase::abort);
      giveUp(ErrorKind.CONNECT, ConnectionErrors.describe(cause));
    }
  }

  private void giveUp(ErrorKind kind, String why) {
    if (state == State.CONNECTING_AHEAD) {
      endConnectingAhead();
    } else {
      finish(kind, () -> why);
    }
  }

  private void finish(ErrorKind error, Supplier<String> sample) {
    finish(System.nanoTime(), error, sample);
  }

  /** Without {@code sample}, the reply itself is the evidence. */
  private void finish(long now, @Nullable ErrorKind error, @Nullable Supplier<String> sample) {
    long latency = Math.max(0, now - due);
    state = State.IDLE;
    deadline.lazySet(NEVER);
    lastEnd = now;
    endedRight = error == null && latency < timeout;
    if (latency >= timeout) {
      counts.took(timeout);
      counts.error(
          ErrorKind.TIMEOUT,
          () ->
              "no full reply in "
                  + Amounts.format(timeout / 1e9, "s")
                  + (error == ErrorKind.TIMEOUT && sample != null ? "; " + sample.get() : ""));
    } else if (error != null) {
      counts.error(error, sample != null ? sample : check::describe);
    } else {
      counts.took(latency);
      counts.right++;
      right++;
      counts.redirects += check.isRedirect() ? 1 : 0;
    }
    carryOn(
        check.readsBody() ? System.nanoTime() : now,
        Math.max(
            phase.pace.thinkTime().toNanos(), error == ErrorKind.CONNECT ? PAUSE_AFTER_REFUSAL : 0),
        sample == null);
  }

  /** Ends a request that is past its time, and returns by how many nanoseconds. Any thread. */
  long expire(long now) {
    long limit = deadline.get();
    if (limit == NEVER || now - limit < 0) {
      return 0;
    }
    cancel();
    loop.execute(
        () -> {
          if (deadline.get() == limit && state != State.STOPPED) {
            disconnect();
            giveUp(
                ErrorKind.TIMEOUT,
                state == State.WAITING ? "it was connected" : "it was still connecting");
          }
        });
    return now - limit;
  }

  /** Cuts a blocking call short. Any thread. */
  void cancel() {
    Driver.Connection open = connection;
    if (open != null) {
      open.cancel();
    }
  }

  void stop() {
    state = State.STOPPED;
    disconnect();
  }

  private void disconnect() {
    Driver.Connection open = connection;
    connection = null;
    if (open != null) {
      open.close();
    }
  }
}
