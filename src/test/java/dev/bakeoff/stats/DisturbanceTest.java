package dev.bakeoff.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Trial;
import dev.bakeoff.report.DisturbanceNote;
import dev.bakeoff.testing.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class DisturbanceTest {
  private static final Run TWO = Runs.ofCommands().contender("a").contender("b").run();

  private double secondsOfATrial = 0.1;

  private static Outcome took(double seconds) {
    return Outcome.measured(Map.of(Metric.WALL_TIME, seconds));
  }

  private static Outcome queued(double own, double queued) {
    return took(own + queued).ifUnqueued(Map.of(Metric.WALL_TIME, own));
  }

  private static Outcome crowded(Outcome outcome) {
    return outcome.with(Fact.CROWDED, true);
  }

  private CaseResult result(int rounds, IntFunction<Outcome> a, IntFunction<Outcome> b) {
    List<Trial> trials = new ArrayList<>();
    for (int round = 1; round <= rounds; round++) {
      trials.add(new Trial(round, 0, secondsOfATrial, a.apply(round)));
      trials.add(new Trial(round, 1, secondsOfATrial, b.apply(round)));
    }
    CaseHeader header = TWO.cases().get(0).header();
    return CaseResult.of(new CaseRecord(header, trials, null), TWO.study());
  }

  private static void assertRatio(CaseResult result, double ratio) {
    assertThat(result.comparisons().get(0).estimate()).isCloseTo(ratio, within(1e-9));
  }

  @Test
  void queueingIsTakenOutAndTheReportSaysHowMuch() {
    CaseResult result =
        result(10, round -> queued(1, 0), round -> queued(1.03, round % 2 == 0 ? 1.03 : 0));
    assertRatio(result, 1.03);
    assertThat(DisturbanceNote.of(result))
        .contains(
            "Other programs disturbed the trials: 13% of the measured time was spent queueing for"
                + " a CPU, and is left out.");
  }

  @Test
  void aQuietMachinesFiguresStayAsTheyWereMeasured() {
    CaseResult result =
        result(
            30,
            round -> queued(1, 0),
            round -> round == 1 ? crowded(took(1.005)) : queued(1, 0.005));
    assertRatio(result, 1.005);
    assertThat(DisturbanceNote.of(result)).isEmpty();
  }

  @Test
  void aContenderDoesNotWinByBeingEasierToAccountFor() {
    assertRatio(result(10, round -> took(2), round -> queued(1, 1)), 1);
  }

  @Test
  void roundsThatMetABusyMachineAreLeftOutForAll() {
    CaseResult result =
        result(
            20,
            round -> took(round % 2 == 0 ? 5 : 1),
            round -> round % 2 == 0 ? crowded(took(2)) : took(1.25));
    assertRatio(result, 1.25);
    assertThat(result.order().get(0).values(Metric.WALL_TIME)).hasSize(10).containsOnly(1);
    assertThat(result.contenders().rounds()).isEqualTo(20);
    assertThat(DisturbanceNote.of(result).orElseThrow())
        .endsWith("10 rounds met a busy machine, and only the others count.");
  }

  @Test
  void whereTooLittleIsUndisturbedEverythingCountsAndTheReportSaysSo() {
    CaseResult result =
        result(18, round -> took(1), round -> round % 2 == 0 ? crowded(took(4)) : took(1));
    assertRatio(result, 2);
    assertThat(DisturbanceNote.of(result).orElseThrow()).contains("too little was undisturbed");
  }

  @Test
  void noRoundOfLongTrialsIsLeftOut() {
    secondsOfATrial = 3;
    assertRatio(
        result(40, round -> took(1), round -> round % 2 == 0 ? crowded(took(4)) : took(1)), 2);
  }

  @Test
  void roundsInWhichAContenderSleepsAreAsLikelyToCountAsTheOthers() {
    IntFunction<Outcome> sleepsAtTimes = round -> round % 4 < 2 ? took(4) : queued(1, 0);
    CaseResult result =
        result(40, round -> round % 2 == 0 ? crowded(queued(1, 0)) : queued(1, 0), sleepsAtTimes);
    assertRatio(result, 2);
  }
}
