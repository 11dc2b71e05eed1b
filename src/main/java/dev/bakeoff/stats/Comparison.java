package dev.bakeoff.stats;

import dev.bakeoff.model.Metric;
import org.jspecify.annotations.Nullable;

/**
 * A contender against a baseline on one metric.
 *
 * @param estimate the contender over the baseline, or minus it, as {@code scale} says
 * @param interval null under three rounds
 * @param roundsNeeded for an undecided result, about how many more rounds would settle it
 */
public record Comparison(
    Metric metric,
    String baseline,
    String contender,
    Scale scale,
    double estimate,
    @Nullable Interval interval,
    double level,
    Verdict verdict,
    @Nullable Long roundsNeeded) {
  /** Differences stand in for ratios where a value is zero or negative. */
  public enum Scale {
    RATIO,
    DIFFERENCE
  }

  /** Identical builds are the same for certain, without a trial. */
  static Comparison ofIdentical(
      Metric metric, ContenderResult baseline, ContenderResult contender) {
    return new Comparison(
        metric,
        baseline.name(),
        contender.name(),
        Scale.RATIO,
        1,
        new Interval(1, 1),
        1,
        Verdict.SAME,
        null);
  }

  /** Without a word on which is better, for a metric of which that cannot be said. */
  Comparison undirected() {
    Verdict neutral = verdict == Verdict.SAME ? verdict : Verdict.UNDECIDED;
    return new Comparison(
        metric, baseline, contender, scale, estimate, interval, level, neutral, null);
  }

  /** How much worse the contender is, for sorting: positive if it is worse, in either direction. */
  public double worsening() {
    return (isRatio() ? Math.log(estimate) : Math.signum(estimate))
        * (metric.lowerIsBetter() ? 1 : -1);
  }

  public boolean isRatio() {
    return scale == Scale.RATIO;
  }
}
