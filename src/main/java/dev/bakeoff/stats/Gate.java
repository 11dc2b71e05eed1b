package dev.bakeoff.stats;

import dev.bakeoff.model.Lineup;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * {@code --fail-if-worse}: trips only where the whole interval of the primary metric is worse than
 * the baseline by more than the threshold.
 */
public record Gate(double threshold, List<Finding> findings) {
  /** What the gate makes of one contender. */
  public enum Ruling {
    TRIPPED,
    NOT_RULED_OUT,
    PASSED,
    NO_BASELINE
  }

  /**
   * One contender's ruling.
   *
   * @param worseBy bounds on how much worse it is, as a share of the baseline; null if unknown
   */
  public record Finding(
      Lineup lineup, String contender, Ruling ruling, @Nullable Interval worseBy) {}

  public static Gate of(Analysis analysis, double threshold) {
    List<Finding> findings = new ArrayList<>();
    for (CaseResult result : analysis.cases()) {
      Judge judge = result.judge().sharedAmong(analysis.cases().size());
      // Never the stand-in that the report uses when the baseline is out.
      Standing baseline = result.standings().all().get(0);
      for (Standing contender : result.standings().ranked()) {
        if (contender.name().equals(baseline.name())) {
          continue;
        }
        Interval worseBy =
            baseline.ranked()
                ? judge
                    .compare(baseline, contender, result.primary())
                    .map(comparison -> worseBy(comparison, baseline))
                    .orElse(null)
                : null;
        findings.add(
            new Finding(
                result.lineup(),
                contender.name(),
                baseline.ranked() ? rule(worseBy, threshold) : Ruling.NO_BASELINE,
                worseBy));
      }
    }
    return new Gate(threshold, findings);
  }

  private static Ruling rule(@Nullable Interval worseBy, double threshold) {
    if (worseBy != null && worseBy.low() > threshold) {
      return Ruling.TRIPPED;
    }
    return worseBy != null && worseBy.high() <= threshold ? Ruling.PASSED : Ruling.NOT_RULED_OUT;
  }

  private static @Nullable Interval worseBy(Comparison comparison, Standing baseline) {
    Interval interval = comparison.interval();
    if (interval == null) {
      return null;
    }
    double size = Math.abs(Sample.of(baseline.values(comparison.metric())).mean());
    DoubleUnaryOperator share =
        bound -> comparison.isRatio() ? bound - 1 : bound == 0 ? 0 : bound / size;
    double low = share.applyAsDouble(interval.low());
    double high = share.applyAsDouble(interval.high());
    return comparison.metric().lowerIsBetter()
        ? new Interval(low, high)
        : new Interval(-high, -low);
  }

  public boolean tripped() {
    return findings.stream().anyMatch(finding -> finding.ruling == Ruling.TRIPPED);
  }
}
