package dev.bakeoff.stats;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.commons.statistics.distribution.TDistribution;
import org.jspecify.annotations.Nullable;

/** The size, mean and variance of some values. The variance of one value is NaN. */
record Sample(int size, double mean, double variance) {
  /** A quantile is slow to compute, and all the comparisons of a case want the same few. */
  private static final Map<List<Double>, Double> QUANTILES = new ConcurrentHashMap<>();

  static Sample of(double[] values) {
    // Summed as offsets from the first, so that equal values have exactly no variance.
    double offsets = 0;
    for (double value : values) {
      offsets += value - values[0];
    }
    double mean = values[0] + offsets / values.length;
    double squares = 0;
    for (double value : values) {
      squares += (value - mean) * (value - mean);
    }
    return new Sample(values.length, mean, squares / (values.length - 1));
  }

  double varianceOfMean() {
    return variance / size;
  }

  /** The 95% interval of the mean; null for one value. */
  @Nullable Interval interval() {
    if (size < 2) {
      return null;
    }
    double reach = student(size - 1, 0.05) * Math.sqrt(varianceOfMean());
    return new Interval(mean - reach, mean + reach);
  }

  /**
   * The logarithm of the mean, with the variance that the delta method gives it. It stands in for
   * the logarithms of the values where those are unknown.
   */
  Sample onLogScale() {
    return new Sample(size, Math.log(mean), variance / (mean * mean));
  }

  /** How many standard errors a two-sided Student interval reaches at this error level. */
  static double student(double degreesOfFreedom, double alpha) {
    Function<List<Double>, Double> quantile =
        unused -> TDistribution.of(degreesOfFreedom).inverseSurvivalProbability(alpha / 2);
    List<Double> key = List.of(degreesOfFreedom, alpha);
    // Welch's degrees of freedom are fractions, which do not recur.
    return degreesOfFreedom == Math.rint(degreesOfFreedom)
        ? QUANTILES.computeIfAbsent(key, quantile)
        : quantile.apply(key);
  }

  static double median(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
