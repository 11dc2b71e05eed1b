package dev.bakeoff.stats;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * One contender's values of one metric. What one trial cannot give is null.
 *
 * @param interval the 95% interval of the mean, which ignores drift
 */
public record Summary(
    double mean,
    @Nullable Interval interval,
    double median,
    @Nullable Double stddev,
    double min,
    double max) {
  public static Summary of(double[] values, boolean exact) {
    Sample sample = Sample.of(values);
    double mean = sample.mean();
    Interval interval = exact ? new Interval(mean, mean) : sample.interval();
    Double stddev = values.length > 1 ? Math.sqrt(sample.variance()) : null;
    DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
    return new Summary(
        mean, interval, Sample.median(values), stddev, range.getMin(), range.getMax());
  }
}
