package dev.bakeoff.stats;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * Another tool's summary of samples that its file does not hold. It travels as one trial, whose
 * value is the mean and whose details have the rest. What the file does not give is NaN.
 */
public record ReportedSummary(
    double mean, double median, double stddev, double min, double max, double count) {
  /** The deviation behind a Student interval that reaches this far from the mean. */
  public static double stddevOfInterval(double reach, double alpha, double count) {
    return count > 1 ? reach * Math.sqrt(count) / Sample.student(count - 1, alpha) : Double.NaN;
  }

  /** The same summary in another unit. */
  public ReportedSummary times(double factor) {
    return new ReportedSummary(
        mean * factor, median * factor, stddev * factor, min * factor, max * factor, count);
  }

  public Outcome addTo(Outcome outcome, Metric metric) {
    return outcome
        .withValues(Map.of(metric, mean))
        .withDetail(
            key(metric),
            DoubleStream.of(median, stddev, min, max, count)
                .mapToObj(Double::toString)
                .collect(joining(",")));
  }

  static Optional<ReportedSummary> in(Outcome outcome, Metric metric) {
    Double mean = outcome.values().get(metric);
    String detail = outcome.details().get(key(metric));
    if (mean == null || detail == null) {
      return Optional.empty();
    }
    double[] rest = Arrays.stream(detail.split(",")).mapToDouble(Double::parseDouble).toArray();
    return Optional.of(new ReportedSummary(mean, rest[0], rest[1], rest[2], rest[3], rest[4]));
  }

  private static String key(Metric metric) {
    return Outcome.SUMMARY + " of " + metric.name();
  }

  /** Without a deviation and a count, the mean is all that is known, like a single value. */
  Sample sample() {
    return stddev >= 0 && count > 1
        ? new Sample((int) count, mean, stddev * stddev)
        : new Sample(1, mean, Double.NaN);
  }

  Summary summary() {
    return new Summary(
        mean, sample().interval(), median, Double.isNaN(stddev) ? null : stddev, min, max);
  }
}
