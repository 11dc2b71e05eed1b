package dev.bakeoff.kind.load.generator;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.kind.load.counts.Counts;
import dev.bakeoff.kind.load.counts.Throughput;
import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Driver;
import dev.bakeoff.kind.load.driver.Exchange;
import dev.bakeoff.kind.load.driver.Feature;
import dev.bakeoff.kind.load.reply.ErrorKind;
import dev.bakeoff.kind.load.traffic.User;
import dev.bakeoff.process.net.ConnectionErrors;
import dev.bakeoff.text.Amounts;
import io.netty.channel.EventLoop;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Paces and times one user's requests, and keeps it connected. It lives on one event loop, and has
 * one request at a time.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Timers are never cancelled.
final class Client {
  private static final long NEVER = Long.MAX_VALUE;
  private static final long PAUSE_AFTER_REFUSAL = 1_000_000;

  private final Destination destination;
  private final Function<Exchange, Driver.Connection> connections;
  private final EventLoop loop;
  private final Visit visit;
  private final AtomicBoolean everConnected;
  private final long timeout;
  private final boolean blocks;
  private final boolean hasSessions;
  private final ClientExchange exchange;
  private final AtomicLong deadline = new AtomicLong(NEVER);
  private volatile Driver.@Nullable Connection connection;
  private Phase phase;
  private Counts counts;
  private State state = State.IDLE;
  private boolean used;
  private boolean isClaimed;
  private long due;
  private long issued;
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

  /**
   * {@code connections} makes a connection on the loop, which reports to the exchange that it is
   * given.
   */
  Client(
      Workload workload,
      Visit visit,
      EventLoop loop,
      Function<Exchange, Driver.Connection> connections,
      AtomicBoolean everConnected,
      Phase phase,
      Counts counts) {
    this.destination = workload.destination();
    this.visit = visit;
    this.loop = loop;
    this.connections = connections;
    this.everConnected = everConnected;
    this.timeout = destination.timeout().toNanos();
    this.blocks = destination.target().protocol().has(Feature.BLOCKING);
    this.hasSessions = destination.target().protocol().has(Feature.SESSIONS);
    this.exchange = new ClientExchange(this, visit, counts, workload.traffic().isScenario());
    this.phase = phase;
    this.counts = counts;
  }

  void begin(Phase next, Counts nextCounts) {
    phase = next;
    counts = nextCounts;
    exchange.countIn(nextCounts);
    right = 0;
    lastEnd = phase.start;
    endedRight = false;
    try {
      if (phase.purpose != Phase.Purpose.CONNECT) {
        carryOn(System.nanoTime(), 0, true);
      } else if (connection != null) {
        phase.active.countDown();
      } else {
        due = System.nanoTime();
        deadline.lazySet(due + timeout);
        visit.user().reconnects();
        replaceConnection(State.CONNECTING_AHEAD).open();
      }
    } catch (RuntimeException | Error e) {
      phase.failItself(e);
    }
  }

  /** What it did in the last phase. Any thread may ask, once that phase is over. */
  Throughput.Share share() {
    return new Throughput.Share(right, (lastEnd - phase.start) / 1e9, endedRight);
  }

  private void carryOn(long now, long pause, boolean mayRecurse) {
    User user = visit.user();
    // A user who stopped in the middle of a pass would hold its locks, and the others would wait.
    isClaimed = phase.purpose == Phase.Purpose.LOAD && !user.isUnderWay();
    boolean goesOn = (user.isUnderWay() || user.isPreparing()) && phase.abortReason() == null;
    long next =
        isClaimed
            ? phase.claim(now + pause, user.requestsTogether())
            : goesOn ? now + pause : Phase.NO_MORE;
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
      boolean isCutOff = open == null && visit.user().isUnderWay();
      if (open == null && !isCutOff) {
        visit.user().reconnects();
      }
      visit.nextCall();
      if (phase.pace.rate() == 0
          && !phase.pace.burst()
          && !hasSessions
          && !visit.call().request().isReused()) {
        // Nothing queues in a closed loop, and filling a request in is not the server's time.
        due = System.nanoTime();
        deadline.lazySet(due + timeout);
      }
      issued = phase.pace.rate() > 0 ? System.nanoTime() : due;
      if (issued - due >= timeout) {
        finish(ErrorKind.TIMEOUT, () -> "it waited that long for a free connection");
      } else if (isCutOff) {
        finish(ErrorKind.RESET, () -> "the connection was closed after the step before");
      } else if (open == null) {
        replaceConnection(State.CONNECTING).open();
      } else {
        send(open);
      }
    } catch (RuntimeException | Error e) {
      phase.failItself(e);
    }
  }

  private Driver.Connection replaceConnection(State connecting) {
    state = connecting;
    used = false;
    Driver.Connection fresh = connections.apply(exchange);
    connection = fresh;
    return fresh;
  }

  private void send(Driver.Connection open) {
    state = State.WAITING;
    open.send(visit.request());
  }

  void connected() {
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

  void completed(boolean reusable) {
    used = true;
    if (!reusable) {
      disconnect();
    }
    if (state == State.WAITING) {
      // The clock is read first, since decoding and comparing the body are not the server's time.
      long now = System.nanoTime();
      try {
        finish(now, visit.judge(), null);
      } catch (RuntimeException | Error e) {
        phase.failItself(e);
      }
    }
  }

  void broke(Throwable cause, boolean midReply) {
    disconnect();
    Optional<RuntimeException> ownFault = Troubles.ownFault(cause, everConnected.get());
    if (ownFault.isPresent()) {
      phase.fail(ownFault.get());
    } else if (state == State.WAITING
        && used
        && !midReply
        && destination.mayRepeat(visit.call().request())) {
      // The server closed an idle connection just as it was used again.
      Driver.Connection fresh = replaceConnection(State.CONNECTING);
      if (fresh.claimSocket()) {
        counts.reconnects++;
      }
      fresh.open();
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
    if (endedRight && visit.isBefore() && phase.purpose == Phase.Purpose.LOAD) {
      // Setting a new connection up is a part of connecting, for the request that is due.
      issue(due);
      return;
    }
    if (latency >= timeout) {
      String cause = error == ErrorKind.TIMEOUT && sample != null ? "; " + sample.get() : "";
      visit.countError(
          counts,
          ErrorKind.TIMEOUT,
          due,
          timeout,
          () -> "no full reply in " + Amounts.format(timeout / 1e9, "s") + cause);
    } else if (error != null) {
      visit.countError(counts, error, due, latency, sample != null ? sample : visit::describe);
    } else {
      visit.countRight(counts, due, latency);
      right++;
    }
    if (phase.pace.rate() > 0 && isClaimed) {
      counts.backlog.took(phase.progressAt(due), latency);
      counts.quickest = endedRight ? Math.min(counts.quickest, now - issued) : counts.quickest;
    }
    Duration thinkTime =
        requireNonNullElse(visit.step().rules().thinkTime(), phase.pace.thinkTime());
    carryOn(
        (hasSessions && tidyUp(now)) || visit.check().readsBody() ? System.nanoTime() : now,
        Math.max(thinkTime.toNanos(), error == ErrorKind.CONNECT ? PAUSE_AFTER_REFUSAL : 0),
        sample == null);
  }

  /** Leaves nothing of a pass that is over for the next to meet. Tells whether that took time. */
  private boolean tidyUp(long now) {
    Driver.Connection open = connection;
    boolean isHalfSetUp = !endedRight && visit.isBefore();
    boolean isHalfDone = !endedRight && visit.user().requestsTogether() > 1;
    boolean closes = isHalfSetUp || (!destination.keepAlive() && !visit.user().isUnderWay());
    if (open == null || !(closes || isHalfDone)) {
      return false;
    }
    deadline.lazySet(now + timeout);
    if (closes || !open.rollBack()) {
      disconnect();
    }
    deadline.lazySet(NEVER);
    return true;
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
                state == State.WAITING
                    ? visit.arrivals().whyUnfinished()
                    : "it was still connecting");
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
    visit.arrivals().reset();
  }

  private void disconnect() {
    Driver.Connection open = connection;
    connection = null;
    if (open != null) {
      open.close();
    }
  }
}
