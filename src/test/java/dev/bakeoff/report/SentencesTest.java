package dev.bakeoff.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Status;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.testing.Runs;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SentencesTest {
  private static final Metric RATE = new Metric("rate", "1/s", Metric.Better.HIGHER, false);

  private static String verdict(Runs runs) {
    return Sentences.verdict(runs.result());
  }

  @Test
  void theWinnerIsNamedWithItsLead() {
    assertThat(verdict(Runs.ofCommands().contender("a", 3, 3, 3).contender("b", 2, 2, 2)))
        .isEqualTo("b is 33% faster than a (33% to 33%, 95%).");
  }

  @Test
  void amongThreeTheBestIsNamedAndTheBaselineIsNeverTheSubject() {
    assertThat(verdict(three(4, 3, 2.4)))
        .isEqualTo(
            "c is best: it is 40% faster than a (40.0% to 40.0%, 95%). Against its closest rival,"
                + " it is 20% faster than b (20.0% to 20.0%, 95%).");
    assertThat(verdict(three(3, 4, 2.4)))
        .isEqualTo("c is best: it is 20% faster than a (20.0% to 20.0%, 95%).");
    assertThat(verdict(three(2, 4, 3)))
        .isEqualTo(
            "a, the baseline, is best. Its closest rival, c, is 50% slower than a (50.0% to 50.0%,"
                + " 95%).");
    assertThat(verdict(three(4, 3, 3)))
        .isEqualTo(
            "The lead is shared: b is the same as c, within 2%. Against the baseline, b is 25%"
                + " faster than a (25.0% to 25.0%, 95%).");
  }

  private static Runs three(double a, double b, double c) {
    return Runs.ofCommands()
        .contender("a", a, a, a)
        .contender("b", b, b, b)
        .contender("c", c, c, c);
  }

  @Test
  void aMetricIsNamedUnlessItIsImplied() {
    assertThat(verdict(Runs.of(RATE).contender("a", 3, 3, 3).contender("b", 2, 2, 2)))
        .startsWith("b is 33% slower than a in rate (");
    Metric implied = RATE.with(Metric.Trait.IMPLIED);
    assertThat(verdict(Runs.of(implied).contender("a", 3, 3, 3).contender("b", 2, 2, 2)))
        .startsWith("b is 33% slower than a (");
  }

  @Test
  void anExactMetricNeedsOneRoundAndHasNoInterval() {
    Metric length = new Metric("length", "B", Metric.Better.LOWER, true);
    assertThat(verdict(Runs.of(length).contender("a", 100).contender("b", 400)))
        .isEqualTo("b is 4.0× larger than a in length.");
  }

  @Test
  void anUndecidedCaseGivesBothBounds() {
    // The log ratios have mean -0.0034 and error 0.058, and Student's quantile is 4.55.
    assertThat(verdict(Runs.ofCommands().contender("a", 1, 1, 1).contender("b", 0.9, 1, 1.1)))
        .isEqualTo("Cannot tell: b is between 23% faster and 30% slower than a.");
  }

  @Test
  void aRivalThatHasNotStartedIsNotSaidToHaveDroppedOut() {
    Run rounds = Runs.ofCommands().contender("a", 1, 1).contender("b").run();
    CaseRecord record = rounds.cases().get(0);
    CaseHeader blocks = new CaseHeader(Map.of(), record.header().contenders(), false, List.of());
    Run run =
        new Run(
            rounds.study(),
            rounds.provenance(),
            List.of(new CaseRecord(blocks, record.trials(), record.ending())));
    assertThat(Sentences.verdict(Analysis.of(run).cases().get(0)))
        .endsWith("has no rival measured yet.");
  }

  @Test
  void aDifferenceWithinTheMarginIsTheSame() {
    assertThat(verdict(Runs.ofCommands().contender("a", 1, 1, 1).contender("b", 1.01, 1.01, 1.01)))
        .startsWith("b is the same as a, within 2%");
  }

  @Test
  void twoRoundsGiveNoVerdictHoweverWideTheGap() {
    assertThat(verdict(Runs.ofCommands().contender("a", 1, 1).contender("b", 9, 9)))
        .isEqualTo("Cannot tell: a verdict needs at least 3 rounds.");
  }

  @Test
  void aSurvivorIsNoWinner() {
    assertThat(verdict(Runs.ofCommands().contender("a", 2, 2, 2).rejected("b", Status.WRONG, "no")))
        .isEqualTo("No winner: a (wall_time 2 s) has no rival left.");
    assertThat(verdict(Runs.ofCommands().rejected("a", Status.FAILED, "no")))
        .isEqualTo("No verdict: every contender failed.");
  }

  @Test
  void aSaturatedGeneratorForbidsAWinnerOnlyOnAMetricThatItLimits() {
    Caveat saturated = CaveatCode.GENERATOR_BOUND.about("a", "busy");
    Runs limited = Runs.of(RATE.with(Metric.Trait.LIMITED_BY_GENERATOR)).caveat(saturated);
    assertThat(verdict(limited.contender("a", 3, 3, 3).contender("b", 2, 2, 2)))
        .startsWith("No winner, for the caveat below, though b is 33% slower");
    Runs free = Runs.of(RATE).caveat(saturated);
    assertThat(verdict(free.contender("a", 3, 3, 3).contender("b", 2, 2, 2)))
        .startsWith("b is 33% slower");
  }

  @Test
  void aStandInForTheBaselineIsSaid() {
    Runs runs = Runs.ofCommands().rejected("a", Status.FAILED, "no");
    assertThat(Sentences.notes(runs.contender("b", 1).contender("c", 2).result()))
        .containsExactly("The baseline a is not ranked, so the others are compared with b.");
  }

  @Test
  void aSharedCaveatIsSaidOnce() {
    Runs runs = Runs.ofCommands().contender("a", 1).contender("b", 1);
    runs.caveat(CaveatCode.PAUSED.about("a", "Again."))
        .caveat(CaveatCode.PAUSED.about("b", "Again."));
    assertThat(Flaws.caveats(runs.result()))
        .map(Flaws.Doubt::sentence)
        .containsExactly("paused (a, b): Again.");
  }
}
