package dev.bakeoff.stats;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Latencies;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Timing;
import dev.bakeoff.model.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.HdrHistogram.Histogram;

/**
 * The percentiles of each {@link Timing}. A trial keeps its histograms, so any of them can be had
 * afterwards.
 */
public final class Percentiles {
  public static final Metric HIGHEST = Timing.LATENCY.highest();

  private static final int FEWEST_BEYOND = 10;

  private Percentiles() {}

  /** The metric of a name such as latency_p95, or latency_p999 for the 99.9th. */
  public static Optional<Metric> named(String name) {
    return Timing.metric(name).filter(each -> each.percentile() != null && each.percentile() < 100);
  }

  /**
   * Whether it is a percentile, and too few of these samples lie beyond it for a verdict. A median
   * is in no tail, so those on both its sides count, and one slow stream on each of the usual
   * connections is enough.
   */
  public static boolean isThin(Metric metric, double samples) {
    Double rank = metric.percentile();
    return rank != null
        && rank < 100
        && (rank == 50 ? samples : samples * (100 - rank) / 100) < FEWEST_BEYOND - 0.05;
  }

  /**
   * A percentile or the mean. A histogram rounds upwards, so it is held to {@code most} seconds.
   */
  public static double seconds(Metric metric, Histogram nanos, double most) {
    Double rank = metric.percentile();
    return Math.min(
        most, (rank == null ? nanos.getMean() : nanos.getValueAtPercentile(rank)) / 1e9);
  }

  /** The trial with those of these percentiles that it lacks, if it has such times. */
  public static Outcome addTo(Outcome trial, List<Metric> percentiles) {
    Outcome whole = trial;
    for (Metric percentile : percentiles) {
      whole = addTo(whole, percentile);
    }
    return whole;
  }

  private static Outcome addTo(Outcome trial, Metric percentile) {
    List<Latencies> latencies = Timing.of(percentile.name()).orElseThrow().in(trial);
    Double slowest = trial.values().get(HIGHEST);
    if (latencies.isEmpty() || slowest == null || trial.has(percentile.name())) {
      return trial;
    }
    Histogram nanos = Latencies.pooled(latencies);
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
