package dev.bakeoff.site;

import dev.bakeoff.model.Metric;
import dev.bakeoff.stats.Difference;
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
    return differenceOf(step).words();
  }

  private static Difference differenceOf(Step step) {
    return new Difference(
        step.line().metric(), step.isRatio(), step.size(), step.isRatio() ? step.bounds() : null);
  }

  private static String figuresOf(Step step) {
    Metric metric = step.line().metric();
    String range = differenceOf(step).range();
    return metric.name()
        + (step.line().chained() ? ", chained," : "")
        + (step.gradual() ? " drifted from " : " went from ")
        + Amounts.format(step.was(), metric.shownUnit())
        + " to "
        + Amounts.format(step.now(), metric.shownUnit())
        + (range.isEmpty() ? "" : " (by " + range + ")");
  }
}
