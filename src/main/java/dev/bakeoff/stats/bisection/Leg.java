package dev.bakeoff.stats.bisection;

import dev.bakeoff.model.Metric;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.stats.Judge;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The change from one commit of a race to the next.
 *
 * @param comparison with its 95% interval; null if they share no figure
 * @param size the logarithm of the ratio or, where a figure is zero, the difference as a share of
 *     the larger
 * @param reach how far the 95% interval goes on each side of that; infinite if there is none
 * @param sureReach the same at a level that allows for a look after every round
 */
public record Leg(
    @Nullable Comparison comparison, double size, double reach, double sureReach, State state) {
  private static final double USUAL_ALPHA = 0.05;
  private static final double SURE_ALPHA = 0.001;

  /** What a race has shown of a leg. */
  public enum State {
    /** It surely changed, and by more than the margin. */
    CHANGED,
    /** It is within the margin, or is small beside the race's other leg. */
    LEVEL,
    IN_DOUBT
  }

  /** A leg that is not judged yet. */
  static Leg between(CaseResult result, ContenderResult older, ContenderResult newer) {
    Metric metric = result.primary();
    if (result.header().identical()) {
      return new Leg(result.comparison(newer, metric).orElse(null), 0, 0, 0, State.IN_DOUBT);
    }
    double margin = result.judge().margin();
    Comparison usual =
        new Judge(USUAL_ALPHA, margin, true, 1).compare(older, newer, metric).orElse(null);
    if (usual == null) {
      return new Leg(null, 0, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, State.IN_DOUBT);
    }
    Comparison sure =
        new Judge(SURE_ALPHA, margin, true, 1).compare(older, newer, metric).orElseThrow();
    double larger =
        Stream.of(older, newer)
            .mapToDouble(each -> Math.abs(each.summary(metric).orElseThrow().mean()))
            .reduce(Double.MIN_NORMAL, Math::max);
    DoubleUnaryOperator scale = usual.isRatio() ? Math::log : value -> value / larger;
    return new Leg(
        usual,
        scale.applyAsDouble(usual.estimate()),
        reachOf(usual, scale),
        reachOf(sure, scale),
        State.IN_DOUBT);
  }

  private static double reachOf(Comparison comparison, DoubleUnaryOperator scale) {
    Interval interval = comparison.interval();
    return interval == null
        ? Double.POSITIVE_INFINITY
        : scale.applyAsDouble(interval.high()) - scale.applyAsDouble(comparison.estimate());
  }

  Leg judged(State other) {
    return new Leg(comparison, size, reach, sureReach, other);
  }

  public double magnitude() {
    return Math.abs(size);
  }

  /** Its size, made positive if the newer commit is the worse one. */
  public double worsening() {
    return comparison == null || comparison.metric().lowerIsBetter() ? size : -size;
  }
}
