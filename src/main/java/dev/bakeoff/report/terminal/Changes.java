package dev.bakeoff.report.terminal;

import dev.bakeoff.report.Sentences;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Judge;
import dev.bakeoff.stats.Standing;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.List;

/** How each contender's primary metric moved between two runs of a study. */
public final class Changes {
  private Changes() {}

  public static String between(Analysis before, Analysis now) {
    List<String> lines =
        new ArrayList<>(
            List.of(
                "",
                "Change from the run before (not interleaved, so the machine may have changed):"));
    for (CaseResult result : now.cases()) {
      List<Standing> earlier =
          before.cases().stream()
              .filter(each -> each.lineup().label().equals(result.lineup().label()))
              .flatMap(each -> each.standings().ranked().stream())
              .toList();
      String label = result.lineup().label().isEmpty() ? "" : result.lineup().label() + ", ";
      for (Standing standing : result.standings().ranked()) {
        earlier.stream()
            .filter(each -> each.name().equals(standing.name()))
            .findFirst()
            .flatMap(
                old ->
                    new Judge(0.05, result.judge().margin(), false)
                        .compare(old, standing, result.primary()))
            .ifPresent(
                change ->
                    lines.add(
                        Text.wrap(
                            "  "
                                + label
                                + standing.name()
                                + ": "
                                + result.primary().name()
                                + " "
                                + Sentences.relative(change)
                                + ", "
                                + Words.of(change.verdict()),
                            "    ")));
      }
    }
    return String.join("\n", lines) + "\n";
  }
}
