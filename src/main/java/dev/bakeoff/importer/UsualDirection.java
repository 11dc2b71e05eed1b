package dev.bakeoff.importer;

import static dev.bakeoff.model.Metric.Better.HIGHER;
import static dev.bakeoff.model.Metric.Better.LOWER;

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
              + " accuracy precision recall f1 uptime efficiency");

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

  /** Beside one of these an amount may be good, as free memory and saved bytes are. */
  private static final Set<String> REVERSALS =
      words(
          "free freed saved saving available avail remaining left spare idle unused headroom"
              + " reclaimed reduction reduced improvement gain avoided prevented score hit"
              + " utilization utilisation capacity budget processed");

  private static final Set<String> SECONDS = words("s sec second");
  private static final Set<String> TIME_UNITS =
      words(
          "s sec second ns us µs μs ms msec usec nsec millisecond microsecond nanosecond min minute"
              + " h hr hour day cycle");
  private static final Set<String> TIMES =
      words("time runtime walltime latency duration elapsed delay");

  /** Before "sec", as in req_sec, these are what is counted in each second. */
  private static final Set<String> WORK =
      Set.of(
          "req",
          "reqs",
          "requests",
          "ops",
          "rows",
          "records",
          "queries",
          "txns",
          "transactions",
          "msgs",
          "messages",
          "events",
          "items",
          "frames",
          "tok",
          "tokens",
          "bytes",
          "kb",
          "mb",
          "gb",
          "kib",
          "mib",
          "gib",
          "kbit",
          "mbit",
          "gbit");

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
    List<String> all = Arrays.asList(spaced.strip().split(" ", -1));
    int per = all.indexOf("per");
    // What a figure is divided by says nothing of whether more of it is good.
    List<String> words = per < 0 ? all : all.subList(0, per);
    List<String> divisor = per < 0 ? List.of() : all.subList(per + 1, all.size());
    boolean gain = hasAny(words, GAINS);
    boolean loss = hasAny(words, LOSSES);
    if (gain || loss) {
      // A "speed" in milliseconds could be meant either way, and so could "errors avoided".
      boolean doubt = gain ? loss || baseUnit.equals("s") : hasAny(words, REVERSALS);
      return doubt ? Optional.empty() : Optional.of(gain ? HIGHER : LOWER);
    }
    if (baseUnit.endsWith("/s") || hasAny(divisor, TIME_UNITS)) {
      return ofRate(words);
    }
    if (per < 0 && endsInTimeUnit(words) && !hasAny(words, TIMES)) {
      String counted = words.get(words.size() - 2);
      if (WORK.contains(counted)
          && hasAny(words.subList(words.size() - 1, words.size()), SECONDS)) {
        return baseUnit.equals("s") ? Optional.empty() : Optional.of(HIGHER);
      }
      if (WORK.contains(counted) || (isPlural(counted) && !baseUnit.equals("s"))) {
        // It may be the widgets in a second, or the seconds that the widgets took.
        return Optional.empty();
      }
    }
    boolean amount = baseUnit.equals("s") || baseUnit.equals("B") || hasAny(words, AMOUNTS);
    return amount && !hasAny(words, REVERSALS) ? Optional.of(LOWER) : Optional.empty();
  }

  /** Work in each second is good. Time in each second, such as CPU time, is not work. */
  private static Optional<Metric.Better> ofRate(List<String> words) {
    return hasAny(words, TIMES) || hasAny(words, TIME_UNITS)
        ? Optional.empty()
        : Optional.of(HIGHER);
  }

  private static boolean endsInTimeUnit(List<String> words) {
    return words.size() > 1 && hasAny(words.subList(words.size() - 1, words.size()), TIME_UNITS);
  }

  private static boolean isPlural(String word) {
    return word.matches(".{2,}[^su]s");
  }

  private static boolean hasAny(List<String> words, Set<String> known) {
    return words.stream()
        .anyMatch(word -> known.contains(word) || known.contains(word.replaceFirst("s$", "")));
  }
}
