package dev.bakeoff.importer;

import dev.bakeoff.model.Metric;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Which way is better, where a metric's name and unit leave no doubt. */
final class UsualDirection {
  private static final Set<String> GAINS =
      words(
          "throughput thruput tput thrpt goodput bandwidth speed speedup rps qps tps fps iops"
              + " accuracy precision recall f1 uptime");

  /** These are bad in any amount, and so also as rates. */
  private static final Set<String> LOSSES =
      words(
          "error err failure fail failed miss misses fault timeout drop dropped loss retry retries"
              + " alloc allocated allocation churn gc cost overhead slowdown");

  /** These are bad as amounts, but good as rates: bytes, and bytes per second. */
  private static final Set<String> AMOUNTS =
      words(
          "t time runtime walltime latency latencies lat duration elapsed delay wall cpu ttfb rtt"
              + " ns us ms sec second memory mem heap rss pss size byte kb mb gb kib mib gib cycle"
              + " instruction p50 p90 p95 p99 p999");

  private UsualDirection() {}

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }

  static Optional<Metric.Better> of(String name, String baseUnit) {
    String spaced =
        name.replaceAll("(?<=[a-z])(?=[A-Z])", " ")
            .toLowerCase(Locale.ROOT)
            .replace("/", " per ")
            .replaceAll("[^\\p{L}\\d]+", " ");
    List<String> words = Arrays.asList(spaced.split(" ", -1));
    boolean rate =
        baseUnit.endsWith("/s") || spaced.matches(".*\\bper (s|secs?|second|min|minute)\\b.*");
    boolean measure = baseUnit.equals("s") || baseUnit.equals("B");
    boolean higher = hasAny(words, GAINS);
    boolean lower = hasAny(words, LOSSES);
    if (!higher && !lower) {
      higher = rate;
      lower = !rate && (measure || hasAny(words, AMOUNTS));
    } else if (baseUnit.equals("s")) {
      // A "speed" in milliseconds could be meant either way.
      lower = true;
    }
    return higher == lower
        ? Optional.empty()
        : Optional.of(higher ? Metric.Better.HIGHER : Metric.Better.LOWER);
  }

  private static boolean hasAny(List<String> words, Set<String> known) {
    return words.stream()
        .anyMatch(word -> known.contains(word) || known.contains(word.replaceFirst("s$", "")));
  }
}
