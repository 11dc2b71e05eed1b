package dev.bakeoff.stats;

import dev.bakeoff.model.Metric;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Compares two contenders: Student's interval on paired logs, or Welch's where the samples were not
 * interleaved.
 *
 * @param alpha the error level of each interval
 * @param rivals how many comparisons with one contender share the level of a case
 */
public record Judge(double alpha, double margin, boolean paired, int rivals) {
  static final double FINAL_ALPHA = 0.045;
  private static final double EARLY_ALPHA = 0.001;
  public static final int FEWEST_ROUNDS = 3;

  /** The error level is shared among the rivals of one contender. */
  static Judge of(boolean earlyLook, int contenders, double margin, boolean paired) {
    int rivals = Math.max(1, contenders - 1);
    return new Judge((earlyLook ? EARLY_ALPHA : FINAL_ALPHA) / rivals, margin, paired, rivals);
  }

  Judge sharedAmong(int cases) {
    return new Judge(alpha / cases, margin, paired, rivals);
  }

  /** With the whole of a case's error level, as if there were only one rival. */
  Judge unshared() {
    return new Judge(alpha * rivals, margin, paired, 1);
  }

  Samples samples(ContenderResult baseline, ContenderResult contender, Metric metric) {
    return paired
        ? Samples.paired(baseline, contender, metric)
        : Samples.unpaired(baseline, contender, metric);
  }

  /** Empty where the two share no value of the metric. */
  public Optional<Comparison> compare(
      ContenderResult baseline, ContenderResult contender, Metric metric) {
    Samples samples = samples(baseline, contender, metric);
    if (samples.size() == 0) {
      return Optional.empty();
    }
    boolean ratio = samples.positive();
    Shift shift = shift(baseline, contender, metric, samples);
    DoubleUnaryOperator unscale = ratio ? Math::exp : value -> value;
    double estimate =
        ratio && metric.exact()
            ? samples.contender[0] / samples.baseline[0]
            : unscale.applyAsDouble(shift.mean());
    double tolerance =
        ratio ? Math.log1p(margin) : margin * Math.abs(Sample.of(samples.baseline).mean());

    Interval interval = null;
    Verdict verdict = Verdict.UNDECIDED;
    Long roundsNeeded = null;
    if (metric.exact()) {
      interval = new Interval(estimate, estimate);
      verdict = verdict(shift.mean(), 0, tolerance, metric);
    } else if (shift.size() >= FEWEST_ROUNDS
        && !baseline.isThin(metric)
        && !contender.isThin(metric)) {
      double reach = shift.reach(alpha);
      interval =
          new Interval(
              unscale.applyAsDouble(shift.mean() - reach),
              unscale.applyAsDouble(shift.mean() + reach));
      verdict = verdict(shift.mean(), reach, tolerance, metric);
      double room = Math.max(Math.abs(shift.mean()), tolerance - Math.abs(shift.mean()));
      roundsNeeded = verdict == Verdict.UNDECIDED ? roundsNeeded(shift, room) : null;
    }
    Comparison.Scale scale = ratio ? Comparison.Scale.RATIO : Comparison.Scale.DIFFERENCE;
    return Optional.of(
        new Comparison(
            metric,
            baseline.name(),
            contender.name(),
            scale,
            estimate,
            interval,
            1 - alpha,
            verdict,
            roundsNeeded));
  }

  /**
   * The difference between two contenders that share values: of logarithms, if all are positive.
   */
  private Shift shift(
      ContenderResult baseline, ContenderResult contender, Metric metric, Samples samples) {
    boolean ratio = samples.positive();
    return baseline.reported(metric).isPresent() || contender.reported(metric).isPresent()
        ? shiftOfMeans(baseline.sample(metric), contender.sample(metric), ratio)
        : shift(ratio ? samples.logs() : samples);
  }

  /** The logarithm of a ratio, to be combined with others; empty if the two have no ratio. */
  public Optional<Shift> logRatio(
      ContenderResult baseline, ContenderResult contender, Metric metric) {
    Samples samples = samples(baseline, contender, metric);
    if (samples.size() == 0 || !samples.positive()) {
      return Optional.empty();
    }
    Shift shift = shift(baseline, contender, metric, samples);
    boolean thin = baseline.isThin(metric) || contender.isThin(metric);
    return Optional.of(
        metric.exact()
            ? shift.exact()
            : thin ? new Shift(shift.mean(), shift.error(), shift.freedom(), 0) : shift);
  }

  public Verdict verdict(ContenderResult baseline, ContenderResult contender, Metric metric) {
    return compare(baseline, contender, metric).map(Comparison::verdict).orElse(Verdict.UNDECIDED);
  }

  static Verdict verdict(double shift, double reach, double tolerance, Metric metric) {
    if (Math.abs(shift) + reach <= tolerance) {
      return Verdict.SAME;
    }
    if (Math.abs(shift) <= reach) {
      return Verdict.UNDECIDED;
    }
    return (shift < 0) == metric.lowerIsBetter() ? Verdict.BETTER : Verdict.WORSE;
  }

  /** The further rounds after which the interval would leave out this ratio or difference. */
  @Nullable Long roundsToRuleOut(
      ContenderResult baseline, ContenderResult contender, Metric metric, double value) {
    Samples samples = samples(baseline, contender, metric);
    Shift shift = shift(baseline, contender, metric, samples);
    return roundsNeeded(
        shift, Math.abs((samples.positive() ? Math.log(value) : value) - shift.mean()));
  }

  /** The further rounds after which, at today's spread, the interval reaches less than so far. */
  private @Nullable Long roundsNeeded(Shift shift, double room) {
    int rounds = shift.size();
    if (room == 0) {
      return null;
    }
    double spread = shift.error() * Math.sqrt(rounds) / room;
    // The t quantile shrinks as rounds are added, so approach the answer from below.
    double total =
        Math.max(rounds + 1, Math.ceil(Math.pow(Sample.student(1e4, alpha) * spread, 2)));
    while (total < 1e4 && Sample.student(total - 1, alpha) * spread > Math.sqrt(total)) {
      total++;
    }
    return (long) total - rounds;
  }

  private Shift shift(Samples samples) {
    if (paired) {
      Sample differences = Sample.of(samples.differences());
      return new Shift(
          differences.mean(),
          Math.sqrt(differences.varianceOfMean()),
          differences.size() - 1,
          differences.size());
    }
    return welch(Sample.of(samples.baseline), Sample.of(samples.contender));
  }

  /** A summary has no geometric mean, so both sides are judged by their arithmetic means. */
  private static Shift shiftOfMeans(Sample baseline, Sample contender, boolean ratio) {
    return ratio
        ? welch(baseline.onLogScale(), contender.onLogScale())
        : welch(baseline, contender);
  }

  private static Shift welch(Sample a, Sample b) {
    double variance = a.varianceOfMean() + b.varianceOfMean();
    double freedom =
        1
            / (Math.pow(a.varianceOfMean() / variance, 2) / (a.size() - 1)
                + Math.pow(b.varianceOfMean() / variance, 2) / (b.size() - 1));
    return new Shift(
        b.mean() - a.mean(), Math.sqrt(variance), freedom, Math.min(a.size(), b.size()));
  }
}
