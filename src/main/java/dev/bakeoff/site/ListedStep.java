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
 * @param standing "worse" or "better"; "neutral" if it was undone, or may be a new machine's
 */
record ListedStep(
    int run,
    String name,
    String chart,
    String standing,
    String change,
    boolean undone,
    boolean newMachine,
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

  static ListedStep of(Step step, String name, List<PublishedRun> runs) {
    return new ListedStep(
        step.at().run(),
        name,
        TrendCharts.idOf(step.line()),
        standingOf(step),
        changeOf(step),
        step.undone(),
        step.newMachine(),
        figuresOf(step),
        End.of(step.before(), runs),
        End.of(step.after(), runs),
        step.remarks(),
        step.bisect());
  }

  static String standingOf(Step step) {
    if (step.undone() || step.newMachine()) {
      return "neutral";
    }
    return step.isWorse() ? "worse" : "better";
  }

  /** Such as "12% slower", "2.0× faster" or "3 higher". */
  static String changeOf(Step step) {
    Metric metric = step.line().metric();
    return step.isRatio()
        ? changeOf(step.size(), metric)
        : Amounts.format(Math.abs(step.size()), metric.shownUnit())
            + " "
            + Sentences.word(metric, !step.isWorse());
  }

  /** A fall is given as a factor, as a bisection gives it: 30% less time is not 30% faster. */
  static String changeOf(double ratio, Metric metric) {
    String word = " " + Sentences.word(metric, (ratio < 1) == metric.lowerIsBetter());
    double times = Math.max(ratio, 1 / ratio);
    if (times >= LARGE) {
      return Amounts.fixed(times, times < 10 ? 1 : 0) + "×" + word;
    }
    return (ratio >= 1
            ? Amounts.percent(ratio - 1)
            : Amounts.fixed(times, times < 1.01 ? 3 : 2) + "×")
        + word;
  }

  private static String figuresOf(Step step) {
    Metric metric = step.line().metric();
    Interval bounds = step.isRatio() ? step.bounds() : null;
    if (bounds != null && step.size() < 1) {
      bounds = new Interval(1 / bounds.high(), 1 / bounds.low());
    }
    return metric.name()
        + (step.line().chained() ? ", chained," : "")
        + (step.gradual() ? " drifted from " : " went from ")
        + Amounts.format(step.was(), metric.shownUnit())
        + " to "
        + Amounts.format(step.now(), metric.shownUnit())
        + (bounds == null ? "" : " (" + textOf(bounds) + ")");
  }

  /** Two decimals could make its ends look equal, or one of them look like no change. */
  private static String textOf(Interval ratios) {
    List<String> ends = List.of(Ratios.number(ratios.low()), Ratios.number(ratios.high()));
    return ends.get(0).equals(ends.get(1)) || ends.contains("1.00")
        ? Amounts.fixed(ratios.low(), 3) + "× to " + Amounts.fixed(ratios.high(), 3) + "×"
        : String.join("× to ", ends) + "×";
  }
}
