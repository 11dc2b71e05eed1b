package dev.bakeoff.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.journal.Journal;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Trial;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Leads;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.stats.Verdict;
import dev.bakeoff.testing.Gates;
import dev.bakeoff.testing.Scripted;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The contenders are called a, b, c and so on. */
class DroppingTest {
  /** Its margin is so small that two equals are never the same, and use up the budget. */
  private static final StoppingRule RULE = new StoppingRule(6, Integer.MAX_VALUE, 6, 60, 0.0001);

  private final SplittableRandom noise = new SplittableRandom(1);
  @TempDir Path folder;

  /** Contenders that take about these times, give or take 1%. */
  private List<IntToDoubleFunction> taking(double... seconds) {
    return new ArrayList<>(
        Arrays.stream(seconds)
            .<IntToDoubleFunction>mapToObj(each -> round -> each * noise.nextDouble(0.99, 1.01))
            .toList());
  }

  private static Run run(StoppingRule rule, List<IntToDoubleFunction> scripts) {
    return Scripted.run(rule, 1, true, scripts);
  }

  private static CaseResult result(Run run) {
    return Analysis.of(run).cases().get(0);
  }

  private static Map<String, Integer> droppedAfter(Run run) {
    Map<String, Integer> rounds = new TreeMap<>();
    CaseResult result = result(run);
    for (ContenderResult each : result.contenders().all()) {
      result.contenders().droppedAfter(each).ifPresent(round -> rounds.put(each.name(), round));
    }
    return rounds;
  }

  private static List<Integer> roundsOf(Run run, int contender) {
    return result(run).contenders().all().get(contender).trials().stream()
        .map(Trial::round)
        .toList();
  }

  private static List<String> names(List<ContenderResult> contenders) {
    return contenders.stream().map(ContenderResult::name).toList();
  }

  private static Run with(Run run, CaseRecord record) {
    return new Run(run.study(), run.provenance(), List.of(record));
  }

  @Test
  void theHopelessLeaveAndTheirTimeGoesToTheOthers() {
    Run run = run(RULE, taking(1, 1, 2, 3, 4));
    assertThat(droppedAfter(run)).isEqualTo(Map.of("c", 3, "d", 3, "e", 3));
    CaseResult result = result(run);
    // Of five budgets, three rounds of 9 s went to the dropped, and a round of the others is 2 s.
    assertThat(result.contenders().rounds()).isBetween(136, 138);
    assertThat(result.comparison(result.order().get(4), Metric.WALL_TIME).get())
        .satisfies(ratio -> assertThat(ratio.estimate()).isCloseTo(4, within(0.1)))
        .satisfies(ratio -> assertThat(ratio.verdict()).isEqualTo(Verdict.WORSE));
    assertThat(Sentences.verdict(result))
        .matches("Cannot tell which is best: .*\\. Still in the running: (a, b|b, a)\\.");
    assertThat(Sentences.notes(result).get(0)).startsWith("3 contenders were dropped after 3 r");
  }

  @Test
  void nobodyLeavesAmongFourOrFromAFixedCount() {
    assertThat(droppedAfter(run(RULE, taking(1, 1, 3, 4)))).isEmpty();
    assertThat(roundsOf(run(RULE.exactly(12), taking(1, 1, 2, 3, 4)), 4)).hasSize(12);
  }

  @Test
  void quickTrialsAllGetTheFewestRounds() {
    StoppingRule rule = new StoppingRule(10, 20, 33, 60, 0.0001);
    assertThat(droppedAfter(run(rule, taking(0.01, 0.01, 0.02, 0.03, 0.04))))
        .isEqualTo(Map.of("c", 10, "d", 10, "e", 10));
  }

  @Test
  void oneWithinTheMarginOfTheLeaderStays() {
    StoppingRule rule = new StoppingRule(6, 30, 33, 600, 0.5);
    assertThat(droppedAfter(run(rule, taking(1, 1.1, 1.3, 3, 4)))).containsOnlyKeys("d", "e");
  }

  @Test
  void theRunnerUpStaysAndTheWinnerNeedNotBeatTheDroppedAgain() {
    Run run = run(RULE, taking(1, 2, 3, 4, 5));
    assertThat(droppedAfter(run)).containsOnlyKeys("c", "d", "e");
    CaseResult result = result(run);
    assertThat(result.record().endedBy(Ending.Reason.SETTLED)).isTrue();
    assertThat(result.winner()).isEqualTo("a");
    assertThat(new Leads(10).winner(result)).isPresent();
    assertThat(Sentences.verdict(result))
        .startsWith("a, the baseline, is best. Its closest rival, b, is 99% slower than a");
  }

  @Test
  void aMachineThatSlowsAfterSomeHaveLeftChangesNoRankOrRatio() {
    List<IntToDoubleFunction> scripts =
        taking(4, 1, 1.5, 2, 3).stream()
            .<IntToDoubleFunction>map(
                each -> round -> each.applyAsDouble(round) * (round > 4 ? 20 : 1))
            .toList();
    Run run = run(new StoppingRule(12, 12, 33, 60, 0.02, 0, Gate.NONE, null), scripts);
    assertThat(droppedAfter(run)).containsOnlyKeys("a", "d", "e");
    CaseResult result = result(run);
    assertThat(names(result.order())).containsExactly("b", "c", "d", "e", "a");
    assertThat(result.winner()).isEqualTo("b");
    assertThat(result.comparisons().get(0).estimate()).isCloseTo(0.25, within(0.01));
    assertThat(result.caveats()).isEmpty();
  }

  @Test
  void aBaselineStaysUntilThoseInTheRunningHaveVerdictsAgainstIt() {
    Run run = run(RULE, taking(1.1, 1, 1, 3, 4));
    assertThat(droppedAfter(run).get("a")).isGreaterThan(3);
    assertThat(result(run).comparisons().subList(0, 2))
        .allMatch(each -> each.verdict() == Verdict.BETTER);
  }

  @Test
  void theDroppedComeBackIfThoseWhoBeatThemFail() {
    List<IntToDoubleFunction> scripts = taking(1, 1, 2, 3, 4);
    for (int i = 0; i < 2; i++) {
      IntToDoubleFunction sound = scripts.get(i);
      scripts.set(i, round -> round == 9 ? Double.NaN : sound.applyAsDouble(round));
    }
    Run run = run(RULE, scripts);
    assertThat(roundsOf(run, 2)).startsWith(1, 2, 3, 10, 11);
    assertThat(result(run).winner()).isEqualTo("c");
  }

  @Test
  void aLeaderThatSlowsDownLeavesNoWinnerAmongTheEqualsThatItBeat() {
    List<IntToDoubleFunction> scripts = taking(4, 1, 1.2, 1.2, 1.2);
    IntToDoubleFunction fresh = scripts.get(1);
    scripts.set(1, round -> fresh.applyAsDouble(round) * (round > 4 ? 3 : 1));
    Run run = run(new StoppingRule(24, 24, 33, 600, 0.0001, 0, Gate.NONE, null), scripts);
    assertThat(result(run).winner()).isNull();
    assertThat(names(result(run).inTheRunning())).containsExactlyInAnyOrder("c", "d", "e");
    assertThat(droppedAfter(run)).doesNotContainKeys("c", "d", "e");
  }

  @Test
  void aGateKeepsOneThatIsNearItsLimitAndTheBaseline() {
    Run run = run(RULE.gated(Gates.FIVE_PERCENT), taking(2, 1, 1, 2.1, 1.5));
    assertThat(droppedAfter(run)).containsOnlyKeys("e");
  }

  @Test
  void aNewGateBringsBackThoseThatItNeeds() {
    List<IntToDoubleFunction> scripts = taking(2, 1, 1.2, 2.08, 1.5);
    Run before = run(RULE, scripts);
    assertThat(droppedAfter(before)).containsKeys("a", "d");
    assertThat(Analysis.of(before).gated(Gates.FIVE_PERCENT).gate().decision())
        .isEqualTo(RegressionGate.Decision.UNDECIDED);
    Run after = Scripted.resume(before, RULE.gated(Gates.FIVE_PERCENT), false, scripts);
    assertThat(roundsOf(after, 3)).startsWith(1, 2, 3, 7);
    assertThat(Analysis.of(after).gated(Gates.FIVE_PERCENT).gate().decision())
        .isEqualTo(RegressionGate.Decision.PASSED);
  }

  @Test
  void aFixedCountOnResumingBringsEveryoneBackAndTheJournalHoldsIt() throws IOException {
    List<IntToDoubleFunction> scripts = taking(1, 2, 3, 4, 5);
    Run run = Scripted.resume(run(RULE, scripts), RULE.exactly(8), true, scripts);
    assertThat(droppedAfter(run)).isEmpty();
    assertThat(roundsOf(run, 4)).containsExactly(1, 2, 3, 7, 8);

    Path file = folder.resolve("run.jsonl");
    try (Journal journal = Journal.open(file, run.study(), run.provenance(), false, new Masker())) {
      run.cases().get(0).trials().forEach(trial -> journal.record(0, trial));
    }
    assertThat(roundsOf(JournalReader.read(file), 4)).containsExactly(1, 2, 3, 7, 8);
    String text = Files.readString(file);
    Files.writeString(file, text.replace("\"dropped\":\"\"", "\"dropped\":\"4\""));
    assertThatThrownBy(() -> JournalReader.read(file))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("expected no more rounds of \"e\", found round 7");
    Files.writeString(file, text.replace("\"dropped\":\"\"", "\"dropped\":\"5\""));
    assertThatThrownBy(() -> JournalReader.read(file)).hasMessageContaining("no contender 5");
  }

  @Test
  void aRunThatIsKilledAfterAnyTrialResumesToTheSameRounds() {
    List<IntToDoubleFunction> scripts = new ArrayList<>();
    for (double seconds : new double[] {5, 1, 2, 3, 4}) {
      scripts.add(round -> seconds * (1 + 0.001 * Math.sin(round * seconds)));
    }
    Run whole = run(RULE, scripts);
    CaseRecord record = whole.cases().get(0);
    assertThat(record.trials()).anyMatch(trial -> trial.outcome().get(Fact.DROPPED).isPresent());
    for (int done = 1; done < record.trials().size(); done++) {
      Run killed =
          with(whole, new CaseRecord(record.header(), record.trials().subList(0, done), null));
      assertThat(result(killed).contenders().rounds())
          .isEqualTo(record.trials().get(done).round() - 1);
      assertThat(Scripted.resume(killed, RULE, false, scripts).cases().get(0).trials())
          .isEqualTo(record.trials());
    }
  }

  @Test
  void beingDroppedForOneMetricIsNoDefeatOnAnother() {
    Run run = run(RULE, taking(1, 2, 3, 4, 5));
    CaseRecord record = run.cases().get(0);
    Metric other = Metric.seconds("other");
    // Here a is clearly ahead of b, but no more than level with the dropped.
    double[] levels = {1, 2, 1.001, 1.001, 1.001};
    List<Trial> trials = new ArrayList<>();
    for (Trial trial : record.trials()) {
      double value = levels[trial.contender()] * noise.nextDouble(0.999, 1.001);
      trials.add(trial.with(trial.outcome().withValues(Map.of(other, value))));
    }
    CaseResult result =
        CaseResult.of(
            new CaseRecord(record.header().decidedBy("other"), trials, record.ending()),
            run.study());
    assertThat(result.winner()).isNull();
    assertThat(names(result.inTheRunning())).containsExactlyInAnyOrder("a", "c", "d", "e");
    assertThat(Sentences.notes(result).get(0))
        .contains("no defeat here")
        .doesNotContain("out of the running");
  }
}
