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

  public boolean isRatio() {
    return scale == Scale.RATIO;
  }
}
