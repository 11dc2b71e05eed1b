package dev.bakeoff.engine;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Holds the turns of one case back while other programs keep the machine busy, once a trial {@link
 * Turns#needQuiet needs that}. The choice is made before a turn, so it cannot depend on what the
 * turn does: a long collection is as likely to be counted as any other work.
 *
 * <p>Waiting spends patience, and turns that began quietly earn more. So a machine that is never
 * quiet costs one wait, and one that seldom is slows the turns by a bounded factor.
 */
final class QuietMoments {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(1);
  private static final long FIRST_PATIENCE_NANOS = 3_000_000_000L;
  private static final long MOST_PATIENCE_NANOS = 6_000_000_000L;

  /** How many times its own length a quiet turn earns. */
  private static final int EARNED = 8;

  private final BooleanSupplier isCrowded;
  private final Consumer<Duration> sleep;
  private final LongSupplier clock;
  private long patienceNanos = FIRST_PATIENCE_NANOS;
  private boolean needed;

  /**
   * How the turns of a round began.
   *
   * @param crowdedNanos the length of those that could not wait for a quiet moment
   */
  record Tally(long waitedNanos, long crowdedNanos, long allNanos) {
    static final Tally NONE = new Tally(0, 0, 0);

    Tally plus(Tally other) {
      return new Tally(
          waitedNanos + other.waitedNanos,
          crowdedNanos + other.crowdedNanos,
          allNanos + other.allNanos);
    }
  }

  QuietMoments(BooleanSupplier isCrowded, Consumer<Duration> sleep, LongSupplier clock) {
    this.isCrowded = isCrowded;
    this.sleep = sleep;
    this.clock = clock;
  }

  void need() {
    needed = true;
  }

  /** Runs a turn, in which every trial of the round has one slice. */
  Tally run(Runnable turn) {
    boolean crowded = needed && isCrowded.getAsBoolean();
    long waited = 0;
    if (crowded) {
      long start = clock.getAsLong();
      while (crowded && waited < patienceNanos) {
        sleep.accept(BETWEEN_LOOKS);
        crowded = isCrowded.getAsBoolean();
        waited = clock.getAsLong() - start;
      }
    }
    long begun = clock.getAsLong();
    turn.run();
    long length = clock.getAsLong() - begun;
    long earned = crowded ? 0 : EARNED * length;
    patienceNanos = Math.min(MOST_PATIENCE_NANOS, Math.max(0, patienceNanos - waited) + earned);
    return new Tally(waited, crowded ? length : 0, length);
  }
}
