package dev.bakeoff.process.signals;

import dev.bakeoff.process.Background;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Counts the times that Bakeoff was suspended. Ctrl-Z and SIGSTOP are noticed by the SIGCONT that
 * ends them. A sleeping machine or a frozen container sends no signal, so it is noticed as a long
 * gap between two readings of the clocks.
 */
public final class Pauses {
  /** A gap this long must be a pause, since mere load does not delay a thread so much. */
  private static final long FROZEN_MILLIS = 2000;

  /** A gap this long may be a stop whose SIGCONT has yet to reach its handler. */
  private static final long SUSPECT_MILLIS = 200;

  private static final Duration SIGNAL_PATIENCE = Duration.ofMillis(500);
  private static final Duration LOOK_INTERVAL = Duration.ofMillis(100);

  private boolean watching;
  private int count;
  private boolean signalDue;
  private long lastNanos;
  private long lastWallMillis;

  /** Starts counting. */
  public synchronized void watch() {
    watching = true;
    lastNanos = System.nanoTime();
    lastWallMillis = System.currentTimeMillis();
    Signals.onContinue(this::note);
    Background.repeat(LOOK_INTERVAL, () -> look(System.nanoTime(), System.currentTimeMillis()));
  }

  /** Counts one pause. */
  public synchronized void note() {
    count++;
    signalDue = false;
    notifyAll();
  }

  /** A number that grows with each pause, including one that has only just ended. */
  public synchronized int count() {
    if (watching) {
      look(System.nanoTime(), System.currentTimeMillis());
    }
    long deadline = System.nanoTime() + SIGNAL_PATIENCE.toNanos();
    try {
      while (signalDue && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    signalDue = false;
    return count;
  }

  /**
   * Takes a reading of both clocks. The monotonic one alone would not do, because it stands still
   * while the machine sleeps.
   */
  synchronized void look(long nanos, long wallMillis) {
    long gap =
        Math.max(TimeUnit.NANOSECONDS.toMillis(nanos - lastNanos), wallMillis - lastWallMillis);
    lastNanos = nanos;
    lastWallMillis = wallMillis;
    if (gap > FROZEN_MILLIS) {
      count++;
    }
    // Waiting for the signal also keeps it from being counted against the next trial.
    signalDue |= gap > SUSPECT_MILLIS;
  }
}
