package dev.bakeoff.load;

import dev.bakeoff.text.Quantities;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How much load, and when.
 *
 * @param duration null if a count of requests ends the trial
 * @param rate requests a second, or 0 for a closed loop
 */
record Pace(
    int connections,
    int threads,
    @Nullable Duration duration,
    long requests,
    double rate,
    boolean burst,
    Duration warmup,
    Duration thinkTime) {
  Pace lasting(Duration time) {
    return new Pace(
        connections, threads, time, Long.MAX_VALUE, rate, false, Duration.ZERO, thinkTime);
  }

  /** The number of requests, if it is known beforehand; else infinity. */
  double plannedRequests() {
    return duration == null
        ? (double) requests
        : rate > 0 ? Math.ceil(rate * Quantities.seconds(duration)) : Double.POSITIVE_INFINITY;
  }
}
