package dev.bakeoff.site;

import static java.util.stream.Collectors.groupingBy;

import dev.bakeoff.model.Commit;
import dev.bakeoff.stats.Difference;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.text.Dates;
import dev.bakeoff.text.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A run's entry in the index, the feed and its trend.
 *
 * @param gate the gate's decision as a word; null if the run had none
 * @param reason why the gate tripped; null if it did not
 * @param lines the worst news first
 */
record ListedRun(
    String id,
    String uuid,
    String title,
    Instant started,
    String date,
    @Nullable String commit,
    @Nullable String gate,
    boolean tripped,
    @Nullable String reason,
    List<String> lines) {
  /** How a line's figure compares with its previous one. */
  private record Move(Line line, double ratio) {
    double worsening() {
      return line.metric().lowerIsBetter() ? ratio : 1 / ratio;
    }
  }

  /** The entries of a trend's runs, the last in history first. The steps are the worst first. */
  static List<ListedRun> allOf(Trend trend, List<ListedStep> steps, Function<Line, String> names) {
    Map<Integer, List<ListedStep>> stepsByRun = steps.stream().collect(groupingBy(ListedStep::run));
    Map<Integer, Move> worstMoves = worstMovesOf(trend);
    List<ListedRun> listed = new ArrayList<>();
    for (int place = trend.runs().size() - 1; place >= 0; place--) {
      PublishedRun run = trend.runs().get(place);
      List<ListedStep> own = stepsByRun.getOrDefault(place, List.of());
      Move worst = worstMoves.get(place);
      // Without revisions, a run cannot know which case got worse. Only its trend does.
      String lead = null;
      if (!own.isEmpty()
          && run.revisions().isEmpty()
          && (own.get(0).standing().equals("worse") || failedCasesOf(run).isEmpty())) {
        lead = sentenceOf(own);
      } else if (worst != null && hasNothingToTell(run)) {
        lead =
            "Of "
                + run.cases().size()
                + " cases, the worst against its previous run is "
                + names.apply(worst.line)
                + ": "
                + Difference.ofRatio(worst.ratio, worst.line.metric()).words()
                + ", not marked as a step.";
      }
      listed.add(of(run, lead));
    }
    return listed;
  }

  private static Map<Integer, Move> worstMovesOf(Trend trend) {
    Map<Integer, Move> worst = new HashMap<>();
    for (Line line : trend.lines()) {
      for (Line.Point point : line.points()) {
        double was = point.from() < 0 ? 0 : line.points().get(point.from()).value();
        if (was > 0 && point.value() > 0) {
          worst.merge(
              point.run(),
              new Move(line, point.value() / was),
              (one, other) -> other.worsening() > one.worsening() ? other : one);
        }
      }
    }
    return worst;
  }

  /** Whether it has many cases, with neither a rival nor a failure in any of them. */
  private static boolean hasNothingToTell(PublishedRun run) {
    return run.cases().size() > 1
        && run.cases().stream().allMatch(each -> each.points().size() == 1)
        && failedCasesOf(run).isEmpty();
  }

  static List<PublishedCase> failedCasesOf(PublishedRun run) {
    return run.cases().stream()
        .filter(each -> each.points().stream().anyMatch(point -> point.failure() != null))
        .toList();
  }

  private static String sentenceOf(List<ListedStep> steps) {
    return steps.get(0).name()
        + ": "
        + steps.get(0).change()
        + " than in earlier runs"
        + (steps.get(0).newMachine() ? " on another machine" : "")
        + (steps.size() > 1 ? ", and " + Words.count(steps.size() - 1, "more step") : "")
        + ".";
  }

  static ListedRun of(PublishedRun run, @Nullable String fromTheTrend) {
    PublishedRun.GateResult gate = run.gate();
    String reason =
        gate != null && gate.decision() == RegressionGate.Decision.TRIPPED ? gate.reason() : null;
    String lead = reason != null ? reason : fromTheTrend;
    List<String> lines = run.verdicts().stream().limit(2).toList();
    if (lead != null) {
      // The last of a run's own lines counts its cases, or is about its only one.
      lines =
          lines.isEmpty() || hasNothingToTell(run)
              ? List.of(lead)
              : List.of(lead, lines.get(lines.size() - 1));
    }
    return new ListedRun(
        run.id(),
        PublishedRun.uuid(run.id()),
        run.title(),
        run.started(),
        Dates.utc(run.started()),
        // The end of a bisection's range would be taken for its culprit.
        run.commit() == null || !run.hasTrend() ? null : brief(Commit.parse(run.commit())),
        gate == null ? null : Words.of(gate.decision()),
        reason != null,
        reason,
        lines);
  }

  /** A commit as all the site's pages name it. */
  static String brief(Commit commit) {
    return new Commit(Commit.abbreviated(commit.id()), commit.edited()).text();
  }
}
