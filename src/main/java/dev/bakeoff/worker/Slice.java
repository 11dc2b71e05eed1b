package dev.bakeoff.worker;

import dev.bakeoff.io.Json;
import dev.bakeoff.text.Amounts;

/**
 * What some calls of one operation took. The sum of several slices is a slice too.
 *
 * @param secondsInAll with whatever untimed work came between the calls, such as an {@code --each}
 * @param allocatedBytes NaN where the runtime cannot tell
 */
public record Slice(long calls, double seconds, double secondsInAll, double allocatedBytes) {
  /**
   * How far a time may exceed Bakeoff's wait for it. The margin lets a worker replay recorded
   * times, while one that counts from another moment, or in another unit, is still caught.
   */
  private static final double SPARE_SECONDS = 60;

  /** Refuses an answer that cannot be true, so that a mistake in a worker never wins. */
  static Slice of(long calls, Protocol.Timed answer, double waitedSeconds) throws WorkerFailure {
    double seconds = whole("nanos", answer.nanos()) / 1e9;
    if (seconds > waitedSeconds + SPARE_SECONDS) {
      throw unlike(answer, waitedSeconds);
    }
    Double inAll = answer.nanosInAll();
    Double bytes = answer.allocatedBytes();
    return new Slice(
        calls,
        seconds,
        inAll == null ? seconds : whole("nanos_in_all", inAll) / 1e9,
        bytes == null ? Double.NaN : whole("allocated_bytes", bytes));
  }

  static WorkerFailure unlike(Protocol.Timed answer, double waitedSeconds) {
    return WorkerFailure.malformed(
        "nanos is "
            + Json.line(answer.nanos())
            + ", but the answer came after "
            + Amounts.format(waitedSeconds, "s"));
  }

  /**
   * Whether this looks like a time in microseconds or a larger unit. Such a worker would win by a
   * factor of a thousand, in slices that are as many times too long.
   */
  boolean isFarShorterThan(double waitedSeconds) {
    return waitedSeconds > 1 && secondsInAll < waitedSeconds / 500;
  }

  private static double whole(String key, double value) throws WorkerFailure {
    if (value < 0 || value != Math.rint(value)) {
      throw WorkerFailure.malformed(
          key + " is " + Json.line(value) + ", which is " + (value < 0 ? "negative" : "not whole"));
    }
    return value;
  }

  Slice plus(Slice other) {
    return new Slice(
        calls + other.calls,
        seconds + other.seconds,
        secondsInAll + other.secondsInAll,
        allocatedBytes + other.allocatedBytes);
  }

  /** A mean, not a minimum, so that garbage collection is paid for. */
  public double secondsPerCall() {
    return seconds / calls;
  }

  public double allocatedBytesPerCall() {
    return allocatedBytes / calls;
  }
}
