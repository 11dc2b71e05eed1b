package dev.bakeoff.stats;

import dev.bakeoff.model.Metric;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** A mean difference, its standard error, its degrees of freedom and the smaller sample's size. */
public record Shift(double mean, double error, double freedom, int size) {
  public Shift times(double factor) {
    return new Shift(mean * factor, error * Math.abs(factor), freedom, size);
  }

  /** An exact metric has no error, however few its trials. */
  Shift exact() {
    return new Shift(mean, 0, 1, Integer.MAX_VALUE);
  }

  /** The sum of independent shifts, with Satterthwaite's degrees of freedom. */
  static Shift sum(List<Shift> shifts) {
    double mean = 0;
    double variance = 0;
    double weights = 0;
    int size = Integer.MAX_VALUE;
    for (Shift shift : shifts) {
      mean += shift.mean;
      variance += Math.pow(shift.error, 2);
      weights += shift.error == 0 ? 0 : Math.pow(shift.error, 4) / shift.freedom;
      size = Math.min(size, shift.size);
    }
    return new Shift(mean, Math.sqrt(variance), variance * variance / weights, size);
  }

  /** How far the interval reaches on each side, at this error level. */
  public double reach(double alpha) {
    return error == 0 ? 0 : Sample.student(freedom, alpha) * error;
  }

  /** This shift of logarithms as a ratio, judged at this level. */
  Comparison asRatio(
      Metric metric, String baseline, String contender, double alpha, double margin) {
    return judged(metric, baseline, contender, alpha, Math.log1p(margin), Comparison.Scale.RATIO);
  }

  /** This shift as it is, for values that have no ratio. */
  Comparison asDifference(
      Metric metric, String baseline, String contender, double alpha, double tolerance) {
    return judged(metric, baseline, contender, alpha, tolerance, Comparison.Scale.DIFFERENCE);
  }

  private Comparison judged(
      Metric metric,
      String baseline,
      String contender,
      double alpha,
      double tolerance,
      Comparison.Scale scale) {
    DoubleUnaryOperator unscale = scale == Comparison.Scale.RATIO ? Math::exp : value -> value;
    boolean judged = size >= Judge.FEWEST_ROUNDS;
    double reach = judged ? reach(alpha) : 0;
    return new Comparison(
        metric,
        baseline,
        contender,
        scale,
        unscale.applyAsDouble(mean),
        judged
            ? new Interval(unscale.applyAsDouble(mean - reach), unscale.applyAsDouble(mean + reach))
            : null,
        1 - alpha,
        judged ? Judge.verdict(mean, reach, tolerance, metric) : Verdict.UNDECIDED,
        null);
  }
}
