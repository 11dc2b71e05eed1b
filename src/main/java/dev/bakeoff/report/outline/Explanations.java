package dev.bakeoff.report.outline;

import dev.bakeoff.report.Breakdowns;
import dev.bakeoff.report.CaseLabels;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Exhibit;
import dev.bakeoff.report.block.Remark;
import dev.bakeoff.report.chart.Flames;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Explanation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** What {@code --explain} found in a run. It stands beside the gate, whatever else is left out. */
final class Explanations {
  private static final int TOP_CAUSES = 5;
  private static final int CAUSES_ON_PAGE = 20;
  private static final int BOXES_IN_GRAPH = 1000;
  private static final int BOXES_ON_PAGE = 10_000;

  private record Found(CaseResult result, Explanation explanation) {}

  private final List<Found> all;
  private final CaseLabels labels;

  Explanations(List<CaseResult> cases, CaseLabels labels) {
    this(cases, labels, Explanation::of);
  }

  Explanations(
      List<CaseResult> cases, CaseLabels labels, Function<CaseResult, List<Explanation>> ofCase) {
    this.labels = labels;
    all =
        cases.stream()
            .flatMap(result -> ofCase.apply(result).stream().map(each -> new Found(result, each)))
            .sorted(Comparator.comparingDouble(each -> -each.explanation().whole().worsening()))
            .toList();
  }

  /** The top lines of each, the worst first, and then what kept others from being explained. */
  List<Block> inBrief() {
    List<Block> blocks = new ArrayList<>();
    for (Found each : all) {
      if (each.explanation().problem() == null) {
        int number = labels.number(each.result());
        blocks.add(Breakdowns.of(each.result(), each.explanation(), TOP_CAUSES, number));
      }
    }
    blocks.addAll(problems());
    return blocks;
  }

  /** A case's lines for the page, each contender's with its flame graph. */
  List<Block> inFull(CaseResult result) {
    List<Block> blocks = new ArrayList<>();
    for (Found each : all) {
      Explanation explanation = each.explanation();
      if (labels.number(each.result()) == labels.number(result) && explanation.problem() == null) {
        int boxes = Math.min(BOXES_IN_GRAPH, BOXES_ON_PAGE / all.size());
        blocks.add(Breakdowns.of(result, explanation, CAUSES_ON_PAGE, 0));
        blocks.add(new Exhibit.Stacks(Flames.of(result, explanation, boxes)));
      }
    }
    return blocks;
  }

  /** Why some contenders are not explained. Each reason is given once, however many have it. */
  List<Block> problems() {
    List<Remark> problems =
        all.stream()
            .map(each -> each.explanation().problem())
            .filter(Objects::nonNull)
            .distinct()
            .map(why -> new Remark(Remark.Kind.CAVEAT, "Not explained" + whose(why) + ": " + why))
            .toList();
    return problems.isEmpty() ? List.of() : List.of(new Block.Remarks(problems));
  }

  /** Nothing, if all have this problem. */
  private String whose(String problem) {
    List<Found> having =
        all.stream().filter(each -> problem.equals(each.explanation().problem())).toList();
    if (having.size() == all.size()) {
      return "";
    }
    String label = CaseLabels.text(having.get(0).result());
    return " for "
        + having.get(0).explanation().whole().contender()
        + (label.isEmpty() ? "" : " at " + label)
        + (having.size() == 1 ? "" : " and " + (having.size() - 1) + " more");
  }
}
