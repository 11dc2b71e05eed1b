package dev.bakeoff.report.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Status;
import dev.bakeoff.report.Display;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.testing.Gates;
import dev.bakeoff.testing.Rendered;
import dev.bakeoff.testing.Runs;
import java.util.List;
import org.junit.jupiter.api.Test;

class TerminalRendererTest {
  private static Runs slowThenQuick() {
    return Runs.ofCommands().contender("slow", 0.3, 0.3, 0.3).contender("quick", 0.2, 0.2, 0.2);
  }

  private static String report(Runs runs) {
    return Rendered.terminal(runs.analysis(), Display.PLAIN);
  }

  @Test
  void theTableHasTheBaselineFirstAndThenComesTheVerdict() {
    List<String> lines = report(slowThenQuick()).lines().toList();
    assertThat(lines).hasSize(6);
    assertThat(lines.get(0)).isEqualTo("3 rounds");
    assertThat(lines.get(2)).matches("slow +300 ms .* baseline");
    assertThat(lines.get(3)).matches("quick +200 ms .* 33% faster .* better");
    assertThat(lines.get(5)).startsWith("quick is 33% faster than slow");
  }

  @Test
  void theOrderUnitAndColourCanBeChosen() {
    Display display =
        new Display(
            Display.TimeUnitName.SECOND,
            Display.Sort.COMMAND,
            true,
            false,
            false,
            List.of(),
            null,
            Display.Command.NONE);
    assertThat(Rendered.terminal(slowThenQuick().analysis(), display))
        .containsSubsequence("slow", "0.300 s", "quick", "0.200 s", "\u001b[32mbetter");
    assertThat(report(slowThenQuick())).doesNotContain("\u001b");
  }

  @Test
  void aMetricThatIsZeroForEveryoneIsLeftOut() {
    Runs runs = Runs.ofCommands().also(Metric.count("stalls"), 0).also(Metric.count("swaps"), 4);
    assertThat(report(runs.contender("a", 1))).contains("swaps").doesNotContain("stalls");
  }

  @Test
  void longAndUnprintableNamesKeepTheReportWithin80Columns() {
    String report = report(slowThenQuick().contender("x\u001b[2J " + "word ".repeat(30), 1, 1, 1));
    assertThat(report).contains("… = x").doesNotContain("\u001b");
    assertThat(report.lines()).allMatch(line -> line.length() <= 80);
  }

  @Test
  void theSizeGetsATableAboveBeforeANameIsCut() {
    Metric time = Metric.seconds("round_trip_time").with(Metric.Trait.PARETO_TIME);
    Metric size = new Metric("size", "B", Metric.Better.LOWER, true).with(Metric.Trait.PARETO_SIZE);
    String name = "x".repeat(20);
    Runs runs = Runs.of(time).also(size, 394_457).contender("a", 1, 1, 1).contender(name, 2, 2, 2);
    List<String> lines = report(runs).lines().toList();
    assertThat(lines.get(1)).contains("size").doesNotContain("round_trip_time");
    assertThat(lines.get(3)).startsWith(name);
    assertThat(lines.get(4)).contains("round_trip_time");
    assertThat(lines).allMatch(line -> line.length() <= 80);
  }

  @Test
  void aFailureIsListedLastWithItsEvidence() {
    Runs runs = slowThenQuick().rejected("broken", Status.FAILED, "exit code 3\nno such file");
    assertThat(report(runs))
        .containsSubsequence("slow", "quick", "broken", "failed", "✗ broken failed: exit code 3");
    assertThat(Rendered.problems(runs.analysis()))
        .isEqualTo("✗ broken failed: exit code 3\n    no such file\n");
  }

  @Test
  void aQuietRunSaysNothingUnlessTheGateIsNotPassed() {
    assertThat(Rendered.problems(slowThenQuick().analysis().gated(Gates.FIVE_PERCENT))).isEmpty();
    Runs slower = slowThenQuick().contender("slower", 1, 1, 1);
    assertThat(Rendered.problems(slower.analysis().gated(Gates.FIVE_PERCENT)))
        .startsWith("Gate tripped");
  }

  @Test
  void aCaveatOfSeveralCasesIsExplainedOnce() {
    Analysis one = slowThenQuick().caveat(CaveatCode.PAUSED.general("Run it again.")).analysis();
    Analysis two =
        new Analysis(one.run(), List.of(one.cases().get(0), one.cases().get(0)), null, null, null);
    assertThat(Rendered.terminal(two, Display.PLAIN))
        .containsOnlyOnce("! paused: Run it again.")
        .containsOnlyOnce("! paused, as above.");
  }
}
