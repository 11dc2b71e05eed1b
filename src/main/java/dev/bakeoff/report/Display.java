package dev.bakeoff.report;

import dev.bakeoff.model.Metric;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Histograms;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.stats.Summary;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Unit;
import dev.bakeoff.text.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How reports are to look.
 *
 * @param timeUnit the unit for times, or null to choose one
 * @param details whether a suite's cases are shown one by one, after its overview
 * @param tradeoff the names of two metrics to weigh against each other, or none
 * @param filter the pattern that chose the cases, if one did
 * @param command the one that a page offers for repeating the run
 */
public record Display(
    @Nullable TimeUnitName timeUnit,
    Sort sort,
    boolean colour,
    boolean allMetrics,
    boolean details,
    List<String> tradeoff,
    @Nullable String filter,
    Command command) {
  public static final Display PLAIN =
      new Display(null, Sort.AUTO, false, false, false, List.of(), null, Command.NONE);

  /**
   * A command line, without the program's name.
   *
   * @param fileAt for a study file, its place among the words; -1 if that is not known
   */
  public record Command(List<String> words, int fileAt) {
    /** No command repeats a run that code started. */
    public static final Command NONE = new Command(List.of(), -1);
  }

  /** hyperfine's names for units. */
  public enum TimeUnitName {
    MICROSECOND,
    MILLISECOND,
    SECOND;

    public Amounts.Scale scale() {
      return Amounts.scaleFor(Unit.parse(Words.of(this)).factor(), "s");
    }
  }

  /**
   * {@code AUTO} is the baseline and then the best first, but the given order in hyperfine's
   * tables.
   */
  public enum Sort {
    AUTO,
    COMMAND,
    MEAN_TIME
  }

  public Display withAllMetrics() {
    return new Display(timeUnit, sort, colour, true, details, tradeoff, filter, command);
  }

  public Amounts.Scale scale(double value, Metric metric) {
    return timeUnit != null && metric.unit().equals("s")
        ? timeUnit.scale()
        : Amounts.scaleFor(value, metric.shownUnit());
  }

  /** An exact size keeps every byte. */
  public String amount(double value, Metric metric) {
    return metric.exact() && metric.unit().equals("B")
        ? Amounts.number(value) + " B"
        : scale(value, metric).format(value);
  }

  /**
   * What tables and charts show of a metric: its mean over the trials or, for a percentile or a
   * maximum, its value over all requests, which has no interval.
   */
  public static Optional<Summary> shown(ContenderResult contender, Metric metric) {
    return contender
        .summary(metric)
        .map(
            trials ->
                Histograms.overAllRequests(contender, metric)
                    .map(
                        pooled ->
                            new Summary(
                                pooled, null, trials.median(), null, trials.min(), trials.max()))
                    .orElse(trials));
  }

  /** The mean with the reach of its 95% interval. */
  public String meanWithError(Summary summary, Metric metric) {
    Interval interval = summary.interval();
    if (interval == null || metric.exact()) {
      return amount(summary.mean(), metric);
    }
    Amounts.Scale scale = scale(summary.mean(), metric);
    String mean = Amounts.number(summary.mean() / scale.size());
    double reach = (interval.high() - summary.mean()) / scale.size();
    int decimals = mean.contains(".") ? mean.length() - mean.indexOf('.') - 1 : 0;
    boolean roundsBadly =
        mean.contains("e")
            || reach >= 1000
            || (decimals == 0 && reach < 10)
            || (reach * Math.pow(10, decimals) > 0.01 && reach * Math.pow(10, decimals) < 0.5);
    return scale.format(summary.mean())
        + " ± "
        + (roundsBadly
            ? Amounts.number(new BigDecimal(reach).round(new MathContext(2)).doubleValue())
                .replaceFirst("(\\.\\d+)0$", "$1")
            : Amounts.fixed(reach, decimals));
  }

  /** Whether any contender's mean is shown with a ±. */
  public static boolean showsErrors(CaseResult result) {
    return !result.primary().exact()
        && result.contenders().all().stream()
            .anyMatch(
                row ->
                    shown(row, result.primary())
                        .filter(summary -> summary.interval() != null)
                        .isPresent());
  }

  /** Those of {@link #otherMetrics} that often decide a choice, or all if that was asked for. */
  public List<Metric> mainMetrics(CaseResult result) {
    return otherMetrics(result).stream().filter(this::shows).toList();
  }

  public boolean shows(Metric metric) {
    return allMetrics || !metric.is(Metric.Trait.DETAIL);
  }

  /** The metric that the primary is weighed against: a format's size, or else its time. */
  public static Optional<Metric> counterpart(CaseResult result) {
    return result
        .contenders()
        .metric(
            result.primary().is(Metric.Trait.PARETO_SIZE)
                ? Metric.Trait.PARETO_TIME
                : Metric.Trait.PARETO_SIZE)
        .filter(unused -> result.contenders().metric(Metric.Trait.PARETO_TIME).isPresent());
  }

  /** The metrics beside the primary, its counterpart first, without those that are all zero. */
  public static List<Metric> otherMetrics(CaseResult result) {
    Metric counterpart = counterpart(result).orElse(null);
    return result.metrics().stream()
        .filter(
            metric ->
                !metric.equals(result.primary())
                    && !metric.equals(Metric.RECORDS)
                    && !result.contenders().all().stream().allMatch(row -> isNothing(row, metric)))
        .sorted(Comparator.comparing(metric -> !metric.equals(counterpart)))
        .toList();
  }

  /** Any trial may touch the disk by chance, so bytes count only if the typical trial has some. */
  private static boolean isNothing(ContenderResult row, Metric metric) {
    return row.summary(metric)
        .map(
            summary ->
                metric.unit().equals("B")
                    ? summary.median() == 0
                    : summary.min() == 0 && summary.max() == 0)
        .orElse(true);
  }

  /** Every contender. When sorted, those that are not ranked come last, unless it is the first. */
  public List<ContenderResult> rows(CaseResult result, boolean bestFirstByDefault) {
    if (sort == Sort.COMMAND || (sort == Sort.AUTO && !bestFirstByDefault)) {
      return result.contenders().all();
    }
    List<ContenderResult> all = result.contenders().all();
    Stream<ContenderResult> leading =
        sort == Sort.MEAN_TIME
            ? result.order().stream()
            : Stream.concat(all.stream().limit(1), result.baselineFirst().stream());
    Set<String> listed = new HashSet<>();
    return Stream.concat(leading, all.stream()).filter(each -> listed.add(each.name())).toList();
  }
}
