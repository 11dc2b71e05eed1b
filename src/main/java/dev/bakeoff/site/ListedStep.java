package dev.bakeoff.site;

import dev.bakeoff.model.Metric;
import dev.bakeoff.report.Ratios;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Dates;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Step} in words, for step.html.
 *
 * @param run the place, in {@code Trend.runs}, of the run at which it begins
 * @param chart the id of its chart on the trend's page
 * @param standing "worse", "better" or "undone"
 */
record ListedStep(
    int run,
    String name,
    String chart,
    String standing,
    String change,
    boolean undone,
    String figures,
    End before,
    End after,
    List<String> remarks,
    @Nullable String bisect) {
  /** From this ratio on, a change reads better as "2.0× slower" than as a percentage. */
  private static final double LARGE = 1.95;

  /** One of the two points between which a step lies, with the id of its run. */
  record End(String id, String date, @Nullable String commit) {
    static End of(Line.Point point, List<PublishedRun> runs) {
      PublishedRun run = runs.get(point.run());
      return new End(
          run.id(),
          Dates.utc(run.started()),
          point.commit() == null ? null : ListedRun.brief(point.commit()));
    }
  }

  static ListedStep of(Step step, List<PublishedRun> runs) {
    return new ListedStep(
        step.at().run(),
        TrendCharts.nameOf(step.line()),
        TrendCharts.idOf(step.line()),
        standingOf(step),
        changeOf(step),
        step.undone(),
        figuresOf(step),
        End.of(step.before(), runs),
        End.of(step.after(), runs),
        step.remarks(),
        step.bisect());
  }

  static String standingOf(Step step) {
    return step.undone() ? "undone" : step.isWorse() ? "worse" : "better";
  }

  /** Such as "12% slower", "2.0× faster" or "3 higher". */
  static String changeOf(Step step) {
    Metric metric = step.line().metric();
    String word = " " + Sentences.word(metric, !step.isWorse());
    if (!step.isRatio()) {
      return Amounts.format(Math.abs(step.size()), metric.shownUnit()) + word;
    }
    double times = Math.max(step.size(), 1 / step.size());
    return times < LARGE
        ? Amounts.percent(Math.abs(step.size() - 1)) + word
        : Amounts.fixed(times, times < 10 ? 1 : 0) + "×" + word;
  }

  private static String figuresOf(Step step) {
    Metric metric = step.line().metric();
    Interval bounds = step.isRatio() ? step.bounds() : null;
    return metric.name()
        + (step.line().chained() ? ", chained," : "")
        + (step.gradual() ? " drifted from " : " went from ")
        + Amounts.format(step.was(), metric.shownUnit())
        + " to "
        + Amounts.format(step.now(), metric.shownUnit())
        + (bounds == null
            ? ""
            : " (" + Ratios.number(bounds.low()) + "× to " + Ratios.number(bounds.high()) + "×)");
  }
}
