package dev.bakeoff.stats;

import java.util.Arrays;
import org.apache.commons.statistics.distribution.TDistribution;

/** The size, mean and variance of some values. The variance of one value is NaN. */
record Sample(int size, double mean, double variance) {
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

  /** How many standard errors a two-sided Student interval reaches at this error level. */
  static double student(double degreesOfFreedom, double alpha) {
    return TDistribution.of(degreesOfFreedom).inverseSurvivalProbability(alpha / 2);
  }

  static double median(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
