package dev.bakeoff.kind.load.generator;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.text.BadInput;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A warm-up, a trial or a slice under way: it hands out requests, and knows when all are done. */
public final class Phase {
  static final long NO_MORE = Long.MIN_VALUE;

  /** What its users do. */
  public enum Purpose {
    /** Each only opens its connection. */
    CONNECT,
    /** Each takes the steps of {@code before}. */
    PREPARE,
    LOAD
  }

  final Purpose purpose;
  final Pace pace;
  final long start = System.nanoTime();
  final CountDownLatch active;
  private final long length;
  private final double offeredNanos;
  private final boolean counted;
  private final AtomicLong tickets = new AtomicLong();
  private volatile @Nullable String abortReason;
  private volatile @Nullable RuntimeException ownFault;

  Phase(Pace pace, Purpose purpose) {
    this.purpose = purpose;
    this.pace = pace;
    length = pace.duration() == null ? Long.MAX_VALUE : pace.duration().toNanos();
    offeredNanos = pace.offeredSeconds() * 1e9;
    counted = pace.rate() > 0 || pace.requests() != Long.MAX_VALUE;
    active = new CountDownLatch(pace.users());
  }

  /**
   * When the next request is due, for a connection that is free from {@code free} on. At a fixed
   * rate that may be long past: requests queue for whichever connection is free first.
   *
   * @param requests how many are claimed together, of which the rest follow without a wait
   */
  long claim(long free, int requests) {
    long ticket = counted ? tickets.getAndAdd(requests) : 0;
    long due =
        pace.rate() > 0
            ? start + (long) ((double) ticket * 1e9 / pace.rate())
            : pace.burst() ? start : free;
    return ticket < pace.requests() && due - start < length && abortReason == null ? due : NO_MORE;
  }

  /** How far through an open loop a moment is, from 0 to 1. */
  double progressAt(long nanos) {
    return (double) (nanos - start) / offeredNanos;
  }

  /** Ends the phase without a measurement. */
  void abort(String reason) {
    abortReason = requireNonNullElse(abortReason, reason);
    while (active.getCount() > 0) {
      active.countDown();
    }
  }

  /** Ends the phase for a fault of Bakeoff's own, which says nothing about the server. */
  void fail(RuntimeException fault) {
    ownFault = requireNonNullElse(ownFault, fault);
    abort("");
  }

  /** The event loop would swallow what is thrown on it, and the request would seem to time out. */
  void failItself(Throwable cause) {
    fail(
        cause instanceof BadInput plain
            ? plain
            : Troubles.ownFault(cause, true).orElseGet(() -> new IllegalStateException(cause)));
  }

  void throwOwnFault() {
    RuntimeException fault = ownFault;
    if (fault != null) {
      throw fault;
    }
  }

  @Nullable String abortReason() {
    return abortReason;
  }
}
