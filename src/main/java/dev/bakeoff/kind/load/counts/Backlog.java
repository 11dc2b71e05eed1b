package dev.bakeoff.kind.load.counts;

import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * The latencies of an open loop, in five parts by when each request fell due. They show whether its
 * queue grew.
 */
public final class Backlog {
  private static final int PARTS = 5;

  /**
   * A server may absorb the first requests in a burst allowance, so the first step is not asked.
   */
  private static final int RISING_STEPS = 3;

  private static final long SMALLEST_RISE_NANOS = 15_000_000;

  private final Histogram[] parts =
      Stream.generate(() -> new Histogram(2)).limit(PARTS).toArray(Histogram[]::new);

  /** {@code progress} is how far through the phase the request fell due, from 0 to 1. */
  public void took(double progress, long nanos) {
    parts[Math.min(PARTS - 1, (int) (progress * PARTS))].recordValue(nanos);
  }

  void add(Backlog other) {
    IntStream.range(0, PARTS).forEach(part -> parts[part].add(other.parts[part]));
  }

  /**
   * Whether the queue grew from part to part until the end. A stall makes only one such step,
   * however long it is, since the requests that fall due later in it wait less.
   */
  public boolean keptGrowing(Duration timeout) {
    // Beside a latency that was long from the start, a small rise is not what the figure is about.
    long least = Math.max(SMALLEST_RISE_NANOS, median(parts[0]) / 3);
    // The time-out cuts every latency off, so those that are near it can rise no further.
    long ceiling = timeout.toNanos() / 10 * 9;
    return IntStream.range(PARTS - RISING_STEPS, PARTS)
        .allMatch(
            part -> median(parts[part]) >= ceiling || rose(parts[part - 1], parts[part], least));
  }

  /** Among requests of unlike lengths a median also moves by chance, so it must move by more. */
  private static boolean rose(Histogram before, Histogram after, long least) {
    return before.getTotalCount() > 1
        && median(after) - median(before) >= least
        && after.getValueAtPercentile(50 - chance(after))
            > before.getValueAtPercentile(50 + chance(before));
  }

  /** Two standard errors of the median's rank, in percent. */
  private static double chance(Histogram part) {
    return Math.min(50, 100 / Math.sqrt((double) part.getTotalCount()));
  }

  private static long median(Histogram part) {
    return part.getValueAtPercentile(50);
  }

  /**
   * Whether the last requests waited longer than the first, by over these seconds. It is quicker to
   * say so than {@link #keptGrowing}, for a search in which a mistake only costs one step.
   */
  public boolean grewBy(double seconds) {
    // The lower quartile is what a queue adds to every request, whatever a slow few take.
    double early = parts[0].getValueAtPercentile(25) / 1e9;
    double late = parts[PARTS - 1].getValueAtPercentile(25) / 1e9;
    // Among requests of unlike lengths, a quartile also moves by chance.
    return late - early > Math.max(seconds, early / 4);
  }
}
