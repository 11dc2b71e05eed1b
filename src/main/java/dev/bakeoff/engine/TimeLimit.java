package dev.bakeoff.engine;

import dev.bakeoff.text.Amounts;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * {@code --time-limit}: how long a whole study may take by the wall clock, builds included. The
 * time runs from when this is made.
 */
public final class TimeLimit {
  private final double seconds;
  private final LongSupplier clock;
  private long start;
  private boolean warned;

  /** {@code seconds} is infinite for a study without a limit. The clock gives nanoseconds. */
  public TimeLimit(double seconds, LongSupplier clock) {
    this.seconds = seconds;
    this.clock = clock;
    this.start = clock.getAsLong();
  }

  public boolean isSet() {
    return Double.isFinite(seconds);
  }

  public double spent() {
    return (clock.getAsLong() - start) / 1e9;
  }

  /** Counts only so many nanoseconds as spent so far. */
  void chargeOnly(long nanos) {
    start = clock.getAsLong() - nanos;
  }

  public double left() {
    return Math.max(0, seconds - spent());
  }

  public boolean isUp() {
    return left() == 0;
  }

  /** This limit, which from now on gives no {@link #warning}. */
  public TimeLimit silenced() {
    warned = true;
    return this;
  }

  /** What to tell the user if the fewest rounds need more than is left. It is given only once. */
  public Optional<String> warning(double secondsNeeded) {
    if (warned || secondsNeeded <= left()) {
      return Optional.empty();
    }
    warned = true;
    return Optional.of(
        "The time limit of "
            + Amounts.roughly(seconds)
            + " looks too short: the fewest rounds alone need about "
            + Amounts.roughly(spent() + secondsNeeded)
            + ". A case that does not get them passes no gate. Raise --time-limit, pick some cases"
            + " with --filter, or run the study in shards with --shard.");
  }
}
