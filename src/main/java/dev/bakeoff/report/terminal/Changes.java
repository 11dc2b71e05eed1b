package dev.bakeoff.report.terminal;

import dev.bakeoff.report.Sentences;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Judge;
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
      List<ContenderResult> earlier =
          before.cases().stream()
              .filter(each -> each.header().label().equals(result.header().label()))
              .flatMap(each -> each.contenders().ranked().stream())
              .toList();
      String label = result.header().label().isEmpty() ? "" : result.header().label() + ", ";
      for (ContenderResult contender : result.contenders().ranked()) {
        earlier.stream()
            .filter(each -> each.name().equals(contender.name()))
            .findFirst()
            .flatMap(
                old ->
                    new Judge(0.05, result.judge().margin(), false)
                        .compare(old, contender, result.primary()))
            .ifPresent(
                change ->
                    lines.add(
                        Text.wrap(
                            "  "
                                + label
                                + contender.name()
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
