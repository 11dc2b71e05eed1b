package dev.bakeoff.report.outline;

import dev.bakeoff.report.Breakdowns;
import dev.bakeoff.report.CaseLabels;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Remark;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Explanation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What {@code --explain} found in a run. It stands beside the gate, whatever else is left out. */
final class Explanations {
  private static final int TOP_CAUSES = 5;

  private record Found(CaseResult result, Explanation explanation) {}

  private final List<Found> all;
  private final CaseLabels labels;

  Explanations(List<CaseResult> cases, CaseLabels labels) {
    this.labels = labels;
    all =
        cases.stream()
            .flatMap(result -> Explanation.of(result).stream().map(each -> new Found(result, each)))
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

  List<Block> problems() {
    List<Remark> problems = Breakdowns.problems(all.stream().map(Found::explanation).toList());
    return problems.isEmpty() ? List.of() : List.of(new Block.Remarks(problems));
  }
}
