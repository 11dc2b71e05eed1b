package dev.bakeoff.worker;

import dev.bakeoff.io.Json;
import dev.bakeoff.text.Amounts;

/**
 * What some calls of one operation took. The sum of several slices is a slice too.
 *
 * @param secondsInAll with whatever untimed work came between the calls, such as an {@code --each}
 * @param allocatedBytes NaN where the runtime cannot tell
 */
public record Slice(
    long calls, double seconds, double secondsInAll, double allocatedBytes, CpuUse use) {
  /**
   * How far a time may exceed Bakeoff's wait for it. The margin lets a worker replay recorded
   * times, while one that counts from another moment, or in another unit, is still caught.
   */
  private static final double SPARE_SECONDS = 60;

  /** A few slices with a collection or a compilation leave the queueing of the rest plain. */
  private static final double MOST_MIXED = 0.1;

  public Slice(long calls, double seconds, double secondsInAll, double allocatedBytes) {
    this(calls, seconds, secondsInAll, allocatedBytes, CpuUse.unknown(seconds));
  }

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
        allocatedBytes + other.allocatedBytes,
        use.plus(other.use));
  }

  Slice with(CpuUse known) {
    return new Slice(calls, seconds, secondsInAll, allocatedBytes, known);
  }

  /**
   * Whether its queueing can be taken out, in a trial of this length. Calls that sleep or have
   * threads may have queued behind their own server, or in threads whose counts are gone.
   */
  public boolean onlyComputed(double trialSeconds) {
    return use.mixedSeconds() <= MOST_MIXED * Math.max(seconds, trialSeconds);
  }

  /** As if no other program had wanted its CPU. */
  public Slice unqueued() {
    double queued = use.queuedSeconds();
    return new Slice(calls, seconds - queued, secondsInAll - queued, allocatedBytes);
  }

  /** A mean, not a minimum, so that garbage collection is paid for. */
  public double secondsPerCall() {
    return seconds / calls;
  }

  public double allocatedBytesPerCall() {
    return allocatedBytes / calls;
  }
}
