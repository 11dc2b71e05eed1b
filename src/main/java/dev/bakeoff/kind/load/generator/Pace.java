package dev.bakeoff.kind.load.generator;

import dev.bakeoff.kind.load.options.LoadOptions;
import dev.bakeoff.kind.load.options.TrafficOptions;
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
 * @param users one for each connection, or for each of its streams
 * @param duration null if a count of requests ends the trial
 * @param rate requests a second, or 0 for a closed loop
 */
public record Pace(
    int users,
    int threads,
    @Nullable Duration duration,
    long requests,
    double rate,
    boolean burst,
    Duration warmup,
    Duration thinkTime) {
  private static final int MOST_CONNECTIONS = 100_000;

  private static final Duration USUAL_TRY = Duration.ofSeconds(1);

  public static Pace of(Options options) {
    Integer burst = options.orNull(LoadOptions.BURST);
    Duration warmup = options.get(LoadOptions.WARMUP);
    Duration thinkTime = options.get(LoadOptions.THINK_TIME);
    LoadOptions.refuse(
        options.has(LoadOptions.RATE) && TrafficOptions.hasThinkTime(options),
        "--rate cannot be combined with --think-time");
    boolean searches = options.get(LoadOptions.FIND_MAX_RATE);
    LoadOptions.refuse(
        searches && TrafficOptions.hasThinkTime(options),
        "--find-max-rate cannot be combined with --think-time");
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
    int streams = LoadOptions.usersPerConnection(options);
    long wanted =
        burst != null
            ? burst
            : Math.min((long) options.get(LoadOptions.CONNECTIONS) * streams, requests);
    LoadOptions.refuse(
        wanted > MOST_CONNECTIONS,
        "the limit is "
            + Amounts.grouped(MOST_CONNECTIONS)
            + " connections"
            + (streams > 1 ? " times the users on each" : ""));
    int users = (int) wanted;
    int connections = (users + streams - 1) / streams;
    int usualThreads =
        Math.min(
            Math.max(1, Runtime.getRuntime().availableProcessors() / 2),
            options.find(LoadOptions.CLIENT_CPUS).map(BitSet::cardinality).orElse(connections));
    int threads = Math.min(connections, options.find(LoadOptions.THREADS).orElse(usualThreads));
    Duration duration =
        searches && !options.has(LoadOptions.DURATION)
            ? USUAL_TRY
            : options.get(LoadOptions.DURATION);
    if (burst != null) {
      return new Pace(users, threads, null, users, 0, true, Duration.ZERO, Duration.ZERO);
    }
    return new Pace(
        users,
        threads,
        options.has(LoadOptions.REQUESTS) ? null : duration,
        requests,
        options.find(LoadOptions.RATE).orElse(0.0),
        false,
        warmup,
        thinkTime);
  }

  public Pace lasting(Duration time) {
    return new Pace(users, threads, time, Long.MAX_VALUE, rate, false, Duration.ZERO, thinkTime);
  }

  public Pace atRate(double perSecond) {
    return new Pace(
        users, threads, duration, Long.MAX_VALUE, perSecond, false, Duration.ZERO, Duration.ZERO);
  }

  /** A closed loop of this many requests, without a wait between them. */
  public Pace ofCount(long count) {
    return new Pace(users, threads, null, count, 0, false, Duration.ZERO, Duration.ZERO);
  }

  /** A slice of a closed loop, of whose requests {@code done} have been made. */
  public Pace slice(Duration time, long done) {
    long left = requests == Long.MAX_VALUE ? requests : requests - done;
    return new Pace(users, threads, time, left, 0, false, Duration.ZERO, Duration.ZERO);
  }

  /** The seconds over which requests are offered; 0 where only their count is fixed. */
  public double offeredSeconds() {
    return duration != null
        ? Quantities.seconds(duration)
        : rate > 0 ? (double) requests / rate : 0;
  }

  /** The number of requests, if it is known beforehand; else infinity. */
  public double plannedRequests() {
    return duration == null
        ? (double) requests
        : rate > 0 ? Math.ceil(rate * Quantities.seconds(duration)) : Double.POSITIVE_INFINITY;
  }
}
