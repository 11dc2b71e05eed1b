package dev.bakeoff.load;

import dev.bakeoff.plan.Options;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Quantities;
import java.time.Duration;
import java.util.BitSet;
import java.util.stream.Stream;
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
  private static final int MOST_CONNECTIONS = 100_000;

  static Pace of(Options options) {
    Integer burst = options.orNull(LoadOptions.BURST);
    Duration warmup = options.get(LoadOptions.WARMUP);
    Duration thinkTime = options.get(LoadOptions.THINK_TIME);
    LoadOptions.refuse(
        options.has(LoadOptions.RATE) && !thinkTime.isZero(),
        "--rate cannot be combined with --think-time");
    LoadOptions.refuse(
        burst != null
            && (Stream.of(
                        LoadOptions.RATE,
                        LoadOptions.DURATION,
                        LoadOptions.REQUESTS,
                        LoadOptions.CONNECTIONS)
                    .anyMatch(options::has)
                || (options.has(LoadOptions.WARMUP) && !warmup.isZero())),
        "--burst sets the connections and requests itself, and has no rate, duration or warm-up");
    long requests = options.find(LoadOptions.REQUESTS).orElse(Long.MAX_VALUE);
    int connections =
        burst != null ? burst : (int) Math.min(options.get(LoadOptions.CONNECTIONS), requests);
    LoadOptions.refuse(
        connections > MOST_CONNECTIONS,
        "the limit is " + Amounts.grouped(MOST_CONNECTIONS) + " connections");
    int usualThreads =
        Math.min(
            Math.max(1, Runtime.getRuntime().availableProcessors() / 2),
            options.find(LoadOptions.CLIENT_CPUS).map(BitSet::cardinality).orElse(connections));
    int threads = Math.min(connections, options.find(LoadOptions.THREADS).orElse(usualThreads));
    if (burst != null) {
      return new Pace(
          connections, threads, null, connections, 0, true, Duration.ZERO, Duration.ZERO);
    }
    return new Pace(
        connections,
        threads,
        options.has(LoadOptions.REQUESTS) ? null : options.get(LoadOptions.DURATION),
        requests,
        options.find(LoadOptions.RATE).orElse(0.0),
        false,
        warmup,
        thinkTime);
  }

  Pace lasting(Duration time) {
    return new Pace(
        connections, threads, time, Long.MAX_VALUE, rate, false, Duration.ZERO, thinkTime);
  }

  /** A slice of a closed loop, of whose requests {@code done} have been made. */
  Pace slice(Duration time, long done) {
    long left = requests == Long.MAX_VALUE ? requests : requests - done;
    return new Pace(connections, threads, time, left, 0, false, Duration.ZERO, Duration.ZERO);
  }

  /** The number of requests, if it is known beforehand; else infinity. */
  double plannedRequests() {
    return duration == null
        ? (double) requests
        : rate > 0 ? Math.ceil(rate * Quantities.seconds(duration)) : Double.POSITIVE_INFINITY;
  }
}
