package dev.bakeoff.report;

import static dev.bakeoff.testing.Suites.absent;
import static dev.bakeoff.testing.Suites.failing;
import static dev.bakeoff.testing.Suites.steady;
import static dev.bakeoff.testing.Suites.taking;
import static dev.bakeoff.worker.CallMetrics.ALLOCATED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.journal.Journal;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Absence;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Run;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.RegressionGate.Decision;
import dev.bakeoff.testing.Gates;
import dev.bakeoff.testing.Rendered;
import dev.bakeoff.testing.Suites;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the gate and the reports make of a project's own benchmarks. */
class SuiteReportTest {
  private static final Gate NO_MORE_BYTES = Gates.of(new Gate.Limit(ALLOCATED.name(), null, 0));

  private final Suites suite = new Suites("old", "new");

  /** Every report must hold from the journal alone. */
  private Analysis gated(Gate gate) throws IOException {
    Run saved = JournalReader.read("run", new ByteArrayInputStream(Journal.bytesOf(suite.run(0))));
    return Analysis.of(saved).gated(gate);
  }

  private static List<String> reports(Analysis analysis) {
    return List.of(
        Rendered.terminal(analysis, Display.PLAIN).replaceAll("\\s+", " "),
        Rendered.export("--export-markdown", analysis),
        Rendered.export("--export-asciidoc", analysis),
        Rendered.page(analysis));
  }

  @Test
  void identicalBuildsAreTheSameAndPassEveryLimit() throws IOException {
    suite.identical("a").identical("b");

    for (Gate gate : List.of(Gates.FIVE_PERCENT, NO_MORE_BYTES)) {
      assertThat(gated(gate).gate().decision()).isEqualTo(Decision.PASSED);
    }
    Analysis analysis = gated(Gates.FIVE_PERCENT);
    assertThat(reports(analysis))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("identical")
                    .doesNotContain("unfinished", "No verdict", "was read"));
    assertThat(Rendered.export("--summary", analysis).replaceAll("\\s", ""))
        .contains("\"identical\":true", "\"ratio\":1", "\"verdict\":\"same\"", "\"metrics\":{}");
    assertThat(Rendered.export("--export-csv", analysis).lines()).hasSize(1);
  }

  @Test
  void theBuildsAreNotAllCalledIdenticalBesideANewBenchmark() throws IOException {
    suite.identical("a").benchmark("added", 5, absent(Absence.NEW), steady(1));

    assertThat(GateSentences.of(gated(Gates.FIVE_PERCENT).gate()).reason())
        .endsWith("for every benchmark that could be compared. Not compared: 1 new (added).");
  }

  @Test
  void identicalBuildsUseUpNoErrorLevel() throws IOException {
    suite.benchmark("slower", 5, steady(1), round -> taking(1.1 + round / 100.0));
    String alone = GateSentences.of(gated(Gates.FIVE_PERCENT).gate()).reason();
    for (int i = 0; i < 100; i++) {
      suite.identical("b" + i);
    }

    assertThat(GateSentences.of(gated(Gates.FIVE_PERCENT).gate()).reason())
        .isEqualTo(alone + " The builds are identical for 100 benchmarks.");
  }

  @Test
  void identicalBuildsDoNotLetAMisspeltMetricPass() throws IOException {
    suite
        .identical("a")
        .benchmark("b", 5, steady(1).with(ALLOCATED, 0), steady(1).with(ALLOCATED, 0));

    assertThat(gated(NO_MORE_BYTES).gate().decision()).isEqualTo(Decision.PASSED);
    assertThat(gated(Gates.of(new Gate.Limit("alocated_bytes", null, 0))).gate().decision())
        .isEqualTo(Decision.UNDECIDED);
  }

  @Test
  void newGoneAndSkippedBenchmarksAreNamedAndLetTheOthersPass() throws IOException {
    suite
        .benchmark("added", 5, absent(Absence.NEW), steady(1))
        .benchmark("removed", 5, steady(1), absent(Absence.GONE))
        .benchmark("idle", 5, steady(1), absent(Absence.SKIPPED));
    assertThat(gated(Gates.FIVE_PERCENT).gate().decision()).isEqualTo(Decision.UNDECIDED);

    suite.benchmark("kept", 5, steady(1), steady(1));
    Analysis analysis = gated(Gates.FIVE_PERCENT);

    assertThat(analysis.gate().decision()).isEqualTo(Decision.PASSED);
    assertThat(analysis.anyError()).isFalse();
    assertThat(GateSentences.of(analysis.gate()).reason())
        .endsWith("Not compared: 1 new (added), 1 gone (removed), 1 skipped (idle).");
    assertThat(reports(suite.analysis()))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("is new", "is gone", "is skipped")
                    .doesNotContain("is unsupported"));
  }

  @Test
  void aFailureNeverPassesThoughItsRivalLacksTheBenchmark() throws IOException {
    suite.identical("a").benchmark("added", 5, absent(Absence.NEW), failing("it hung"));
    Analysis analysis = gated(Gates.FIVE_PERCENT);

    assertThat(analysis.gate().decision()).isEqualTo(Decision.UNDECIDED);
    assertThat(reports(analysis)).allSatisfy(text -> assertThat(text).contains("it hung"));
  }

  @Test
  void oneLayoutIsExplainedOnce() throws IOException {
    suite.caveats(CaveatCode.ONE_LAYOUT.general("The remedy."));
    suite.benchmark("a", 5, steady(1), steady(2)).benchmark("b", 5, steady(1), steady(1));
    Analysis analysis = gated(Gates.FIVE_PERCENT);

    assertThat(GateSentences.of(analysis.gate()).reason()).contains("these two builds", "--relink");

    assertThat(reports(analysis))
        .allSatisfy(text -> assertThat(text).containsOnlyOnce("The remedy."));
  }

  @Test
  void aLargeSuiteLeadsWithWhatTrippedAndStaysShort() throws IOException {
    suite.caveats(CaveatCode.BUSY_MACHINE.general("Others were at work."));
    for (int i = 0; i < 500; i++) {
      suite.benchmark("b" + i, 5, steady(1), steady(i == 0 ? 1.2 : 1));
    }
    for (int i = 0; i < 30; i++) {
      suite.benchmark("broken" + i, 5, steady(1), failing("it does not compile"));
    }
    suite
        .benchmark("greedy", 5, steady(1).with(ALLOCATED, 0), steady(1).with(ALLOCATED, 16))
        .benchmark("quicker", 5, steady(2), steady(1))
        .benchmark("removed", 5, steady(1), absent(Absence.GONE));
    Analysis analysis = gated(NO_MORE_BYTES);

    String terminal = Rendered.terminal(analysis, Display.PLAIN);
    String comment = Rendered.export("--export-markdown", analysis);
    assertThat(analysis.gate().decision()).isEqualTo(Decision.TRIPPED);
    assertThat(terminal.lines()).hasSizeLessThan(100);
    assertThat(terminal).containsOnlyOnce("new failed").contains("not measured in 501 other");
    assertThat(comment.getBytes(UTF_8).length).isLessThan(65_536);
    assertThat(List.of(terminal, comment))
        .allSatisfy(
            text ->
                assertThat(text)
                    .containsSubsequence(
                        "same, tripped", "b0", "broken29", "quicker", "removed", "Not listed: 484")
                    .containsOnlyOnce("Others were at work."));
  }
}
