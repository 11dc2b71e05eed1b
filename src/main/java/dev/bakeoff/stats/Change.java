package dev.bakeoff.stats;

import org.jspecify.annotations.Nullable;

/**
 * A comparison as the gate reads it: how much worse the contender is, as a share of the baseline's
 * value. A negative share is an improvement.
 *
 * @param oneOfSeveral whether other checks may give its interval another confidence than a table's
 */
public record Change(
    Comparison comparison, double baselineMean, double contenderMean, boolean oneOfSeveral) {
  static Change of(Comparison comparison, Samples samples, boolean oneOfSeveral) {
    return new Change(
        comparison,
        Sample.of(samples.baseline).mean(),
        Sample.of(samples.contender).mean(),
        oneOfSeveral);
  }

  /** The estimate that verdicts use, which a few extreme trials hardly move. */
  public double typical() {
    return share(comparison.estimate());
  }

  /** From the arithmetic means, in which every trial weighs by its size. */
  public double onAverage() {
    return share(ofMeans());
  }

  /** The ratio or the difference, whichever the comparison has, of the arithmetic means. */
  public double ofMeans() {
    return comparison.isRatio() ? contenderMean / baselineMean : contenderMean - baselineMean;
  }

  /** Bounds on {@link #typical}; null where there are too few samples. */
  public @Nullable Interval worseBy() {
    Interval interval = comparison.interval();
    if (interval == null) {
      return null;
    }
    double one = share(interval.low());
    double other = share(interval.high());
    return new Interval(Math.min(one, other), Math.max(one, other));
  }

  /** The ratio or the difference, whichever the comparison has, that is this share. */
  double valueOf(double share) {
    double rise = comparison.metric().lowerIsBetter() ? share : -share;
    return comparison.isRatio() ? 1 + rise : rise * Math.abs(baselineMean);
  }

  /** Turns a ratio or a difference, whichever the comparison has, into a share. */
  double share(double value) {
    double rise =
        comparison.isRatio() ? value - 1 : value == 0 ? 0 : value / Math.abs(baselineMean);
    return comparison.metric().lowerIsBetter() ? rise : -rise;
  }
}
