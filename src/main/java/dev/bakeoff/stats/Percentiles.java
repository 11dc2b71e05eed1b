package dev.bakeoff.stats;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Latencies;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.HdrHistogram.Histogram;

/**
 * The percentiles of latency. A trial keeps its histogram, so any of them can be had afterwards.
 */
public final class Percentiles {
  public static final Metric HIGHEST = latency("latency_max", 100).with(Metric.Trait.DETAIL);

  /** The 100th is {@link #HIGHEST}, and must not be read as the 10.0th. */
  private static final Pattern NAME = Pattern.compile("latency_p(?!100+$)([1-9]\\d)(\\d*)");

  private static final int FEWEST_BEYOND = 10;

  private Percentiles() {}

  /** The metric of a name such as latency_p95, or latency_p999 for the 99.9th. */
  public static Optional<Metric> named(String name) {
    Matcher digits = NAME.matcher(name);
    return digits.matches()
        ? Optional.of(latency(name, Double.parseDouble(digits.group(1) + "." + digits.group(2))))
        : Optional.empty();
  }

  private static Metric latency(String name, double rank) {
    return Metric.seconds(name).atPercentile(rank).with(Metric.Trait.LIMITED_BY_GENERATOR);
  }

  /** Whether it is a percentile, and too few of these samples lie beyond it for a verdict. */
  public static boolean isThin(Metric metric, double samples) {
    Double rank = metric.percentile();
    return rank != null && rank < 100 && samples * (100 - rank) / 100 < FEWEST_BEYOND - 0.05;
  }

  /** A histogram rounds upwards, so the result is held to the seconds of the slowest request. */
  public static double seconds(Metric percentile, Histogram nanos, double slowest) {
    return Math.min(
        slowest, nanos.getValueAtPercentile(requireNonNull(percentile.percentile())) / 1e9);
  }

  /** The trial with those of these percentiles that it lacks, if it has latencies. */
  public static Outcome addTo(Outcome trial, List<Metric> percentiles) {
    Outcome whole = trial;
    for (Metric percentile : percentiles) {
      whole = addTo(whole, percentile);
    }
    return whole;
  }

  private static Outcome addTo(Outcome trial, Metric percentile) {
    Optional<Latencies> latencies = trial.get(Fact.LATENCIES);
    Double slowest = trial.values().get(HIGHEST);
    if (latencies.isEmpty() || slowest == null || trial.has(percentile.name())) {
      return trial;
    }
    Histogram nanos = latencies.get().nanos();
    Outcome whole = trial.withValues(Map.of(percentile, seconds(percentile, nanos, slowest)));
    if (!isThin(percentile, (double) nanos.getTotalCount())) {
      return whole;
    }
    List<String> thin = new ArrayList<>(trial.all(Fact.THIN_METRICS));
    thin.add(percentile.name());
    return whole.with(Fact.THIN_METRICS, List.copyOf(thin));
  }

  /** The saved run with the metric of this name in each trial, if that is a percentile. */
  public static Run addTo(Run run, String name) {
    return run.mapped(each -> addTo(each, name));
  }

  static CaseRecord addTo(CaseRecord record, String name) {
    List<Metric> wanted = named(name).stream().toList();
    List<Trial> trials =
        record.trials().stream().map(trial -> trial.with(addTo(trial.outcome(), wanted))).toList();
    return new CaseRecord(record.header(), trials, record.ending(), record.profiles());
  }
}
