package dev.bakeoff.stats;

import dev.bakeoff.model.Latencies;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Timing;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import org.HdrHistogram.Histogram;

/** Figures over the requests of all of a contender's trials. */
public final class Histograms {
  private Histograms() {}

  /** The times behind a percentile in all of a contender's trials; empty if they kept none. */
  public static Optional<Histogram> pooled(ContenderResult contender, Metric percentile) {
    Timing timing = Timing.of(percentile.name()).orElse(Timing.LATENCY);
    Histogram all =
        Latencies.pooled(
            contender.trials().stream()
                .flatMap(trial -> timing.in(trial.outcome()).stream())
                .toList());
    return all.getTotalCount() == 0 ? Optional.empty() : Optional.of(all);
  }

  /**
   * Whether reports show this metric over all requests, since a mean of its values would mislead.
   */
  public static boolean isPooled(Metric metric) {
    return metric.percentile() != null;
  }

  /** A percentile or the maximum over the requests of all trials; empty for any other metric. */
  public static Optional<Double> overAllRequests(ContenderResult contender, Metric metric) {
    Double percentile = metric.percentile();
    OptionalDouble highest = Arrays.stream(contender.values(metric)).max();
    if (percentile == null || highest.isEmpty()) {
      return Optional.empty();
    }
    // The pooled figure is never above every trial's own, but a histogram rounds upwards.
    return percentile == 100
        ? Optional.of(highest.getAsDouble())
        : pooled(contender, metric)
            .map(
                nanos ->
                    Math.min(highest.getAsDouble(), nanos.getValueAtPercentile(percentile) / 1e9));
  }
}
