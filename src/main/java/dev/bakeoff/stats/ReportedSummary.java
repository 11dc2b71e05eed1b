package dev.bakeoff.stats;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Spread;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Another tool's summary of samples that its file does not hold. It travels as one trial, whose
 * value is the mean and whose evidence has the spread.
 */
public record ReportedSummary(double mean, Spread spread) {
  /** What the file does not give is NaN. */
  public ReportedSummary(
      double mean, double median, double stddev, double min, double max, double count) {
    this(mean, new Spread(median, stddev, min, max, count));
  }

  /** The deviation behind a Student interval that reaches this far from the mean. */
  public static double stddevOfInterval(double reach, double alpha, double count) {
    return count > 1 ? reach * Math.sqrt(count) / Sample.student(count - 1, alpha) : Double.NaN;
  }

  /** The same summary in another unit. */
  public ReportedSummary times(double factor) {
    return new ReportedSummary(mean * factor, spread.times(factor));
  }

  public Outcome addTo(Outcome outcome, Metric metric) {
    Map<String, Spread> spreads = new LinkedHashMap<>(outcome.get(Fact.SPREADS).orElse(Map.of()));
    spreads.put(metric.name(), spread);
    return outcome.withValues(Map.of(metric, mean)).with(Fact.SPREADS, spreads);
  }

  /** Empty if the outcome's value of the metric is one sample, and not another tool's mean. */
  public static Optional<ReportedSummary> in(Outcome outcome, Metric metric) {
    Double mean = outcome.values().get(metric);
    return mean == null
        ? Optional.empty()
        : outcome
            .get(Fact.SPREADS)
            .map(spreads -> spreads.get(metric.name()))
            .map(spread -> new ReportedSummary(mean, spread));
  }

  /** Without a deviation and a count, the mean is all that is known, like a single value. */
  Sample sample() {
    return spread.stddev() >= 0 && spread.count() > 1
        ? new Sample((int) spread.count(), mean, spread.stddev() * spread.stddev())
        : new Sample(1, mean, Double.NaN);
  }

  Summary summary() {
    Double stddev = Double.isNaN(spread.stddev()) ? null : spread.stddev();
    return new Summary(
        mean, sample().interval(), spread.median(), stddev, spread.min(), spread.max());
  }
}
