package dev.bakeoff.site;

import dev.bakeoff.io.OmitIfEmpty;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Run;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.stats.Judge;
import dev.bakeoff.stats.Likeness;
import dev.bakeoff.stats.Summary;
import dev.bakeoff.text.Text;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a site keeps of one case of a run.
 *
 * @param metric null if nothing was measured, since only a figure tells its unit
 * @param points one for each contender, the baseline first
 */
record PublishedCase(
    @OmitIfEmpty Map<String, String> parameters,
    @OmitIfEmpty @Nullable Primary metric,
    List<Point> points) {

  /** The metric that decides the case, with its unit as people read it. */
  record Primary(String name, String unit, Metric.Better better, boolean exact) {
    Metric asMetric() {
      return new Metric(name, unit, better, exact);
    }

    boolean measuresAs(Primary other) {
      return name.equals(other.name) && unit.equals(other.unit);
    }
  }

  /**
   * One contender. With neither a figure nor a failure, it was not measured: its builds were
   * identical, it lacks the benchmark, or the run ended first.
   *
   * @param name under revisions, the revision as it was called
   * @param setup its {@link Likeness#setupOf}
   * @param ratio to the baseline. Only revisions have one, and only if neither of the two failed
   * @param failure "failed", "wrong" or "invalid"
   * @param parameters in a grid, those that its case does not have
   */
  record Point(
      String name,
      String setup,
      @OmitIfEmpty @Nullable Figure figure,
      @OmitIfEmpty @Nullable Ratio ratio,
      @OmitIfEmpty @Nullable String failure,
      @OmitIfEmpty Map<String, String> parameters) {}

  /** A mean with its 95% interval, whose ends are the mean itself if there is none. */
  record Figure(double mean, double low, double high, int rounds) {}

  /**
   * The logarithm of a ratio, with its standard error.
   *
   * @param error 0 for an exact metric or identical builds
   * @param freedom the error's degrees of freedom; 0 if the rounds were too few to give an error
   */
  record Ratio(double log, double error, double freedom) {}

  /** Where a stream's first event decides too, it is followed as a case of its own. */
  static Stream<PublishedCase> of(CaseResult result, Run run) {
    Stream<PublishedCase> firstEvents =
        result.byFirstEvent(run.study()).stream()
            .map(
                view -> {
                  Map<String, String> parameters = new LinkedHashMap<>(view.header().parameters());
                  parameters.put("(metric)", view.primary().name());
                  return of(view, parameters, run);
                });
    return Stream.concat(Stream.of(of(result, result.header().parameters(), run)), firstEvents);
  }

  private static PublishedCase of(CaseResult result, Map<String, String> parameters, Run run) {
    Metric primary = result.primary();
    return new PublishedCase(
        parameters,
        result.contenders().metric(primary.name()).isEmpty()
            ? null
            : new Primary(primary.name(), primary.shownUnit(), primary.better(), primary.exact()),
        result.contenders().all().stream()
            .map(
                contender ->
                    new Point(
                        Text.printable(contender.name()),
                        Likeness.setupOf(run, contender.header()),
                        figureOf(contender, primary),
                        ratioOf(contender, result),
                        contender.status().isError() ? Sentences.status(contender) : null,
                        ownParameters(contender, result)))
            .toList());
  }

  private static Map<String, String> ownParameters(ContenderResult contender, CaseResult result) {
    Map<String, String> own = new LinkedHashMap<>(contender.header().parameters());
    own.keySet().removeAll(result.header().parameters().keySet());
    return own;
  }

  private static @Nullable Figure figureOf(ContenderResult contender, Metric metric) {
    Summary summary = contender.ranked() ? Display.shown(contender, metric).orElse(null) : null;
    if (summary == null) {
      return null;
    }
    int rounds = contender.values(metric).length;
    Interval bounds = summary.interval();
    return bounds == null || bounds.low() == bounds.high()
        ? new Figure(summary.mean(), summary.mean(), summary.mean(), rounds)
        : new Figure(brief(summary.mean()), brief(bounds.low()), brief(bounds.high()), rounds);
  }

  private static @Nullable Ratio ratioOf(ContenderResult contender, CaseResult result) {
    ContenderResult baseline = result.contenders().all().get(0);
    if (!result.header().comparesRevisions()
        || contender.name().equals(baseline.name())
        || !baseline.ranked()
        || !contender.ranked()) {
      return null;
    }
    if (result.header().identical()) {
      return new Ratio(0, 0, 1);
    }
    return result
        .judge()
        .logRatio(baseline, contender, result.primary())
        .map(
            shift ->
                shift.size() < Judge.FEWEST_ROUNDS
                    ? new Ratio(brief(shift.mean()), 0, 0)
                    : shift.error() == 0
                        ? new Ratio(shift.mean(), 0, 1)
                        : new Ratio(
                            brief(shift.mean()), brief(shift.error()), brief(shift.freedom())))
        .orElse(null);
  }

  /** The further digits of a figure with noise are noise, and would double the size of a site. */
  private static double brief(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(value).round(new MathContext(7)).doubleValue()
        : Math.signum(value) * Double.MAX_VALUE;
  }

  /** The parameters as {@code a=1, b=2}; empty where there are none. */
  String label() {
    return Text.printable(CaseHeader.label(parameters));
  }
}
