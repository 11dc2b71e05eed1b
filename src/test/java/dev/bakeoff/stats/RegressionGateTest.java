package dev.bakeoff.stats;

import static dev.bakeoff.testing.Scripted.exactly;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Gate;
import dev.bakeoff.testing.Gates;
import dev.bakeoff.testing.Scripted;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

class RegressionGateTest {
  private static Analysis gated(StoppingRule rule, IntToDoubleFunction... scripts) {
    return Analysis.of(Scripted.run(rule.gated(Gates.FIVE_PERCENT), 1, true, List.of(scripts)))
        .gated(Gates.FIVE_PERCENT);
  }

  private static List<RegressionGate.Ruling> rulings(Analysis analysis) {
    return analysis.gate().findings().stream().map(RegressionGate.Finding::ruling).toList();
  }

  @Test
  void aStudyGoesOnUntilItsGateIsDecided() {
    IntToDoubleFunction noisy = round -> round % 2 == 1 ? 0.00985 : 0.0123;
    assertThat(
            Scripted.compare(StoppingRule.SHORT_TRIALS, round -> 0.01, noisy).contenders().rounds())
        .isEqualTo(33);
    Analysis analysis = gated(StoppingRule.SHORT_TRIALS, round -> 0.01, noisy);
    assertThat(analysis.cases().get(0).contenders().rounds()).isEqualTo(132);
    assertThat(analysis.gate().decision()).isEqualTo(RegressionGate.Decision.TRIPPED);
  }

  @Test
  void aDecidedGateEndsAPairButNotAFieldThatStillNeedsVerdicts() {
    // After 33 rounds this is within 3% of the baseline: inside the limit, but not the margin.
    IntToDoubleFunction noisy = round -> round % 2 == 1 ? 0.01 * 1.04 : 0.01 / 1.04;
    Analysis pair = gated(StoppingRule.SHORT_TRIALS, round -> 0.01, noisy);
    assertThat(pair.gate().decision()).isEqualTo(RegressionGate.Decision.PASSED);
    assertThat(pair.cases().get(0).contenders().rounds()).isEqualTo(33);
    assertThat(pair.cases().get(0).comparisons().get(0).verdict()).isEqualTo(Verdict.UNDECIDED);
    Analysis field = gated(StoppingRule.SHORT_TRIALS, round -> 0.01, noisy, round -> 0.01);
    assertThat(field.cases().get(0).contenders().rounds()).isEqualTo(66);
  }

  @Test
  void aLimitOnAnotherMetricDoesNotCutTheVerdictShort() {
    IntToDoubleFunction noisy = round -> round % 2 == 1 ? 0.01 * 1.04 : 0.01 / 1.04;
    Gate onMemory = Gates.of(new Gate.Limit("peak_rss", null, 0.05));
    CaseResult result =
        Scripted.compare(StoppingRule.SHORT_TRIALS.gated(onMemory), round -> 0.01, noisy);
    assertThat(result.comparisons().get(0).verdict()).isEqualTo(Verdict.SAME);
  }

  @Test
  void aRareDisasterDoesNotPass() {
    // One trial in a thousand takes 200 times as long: 20% on average, and 0.5% typically.
    Analysis analysis = gated(exactly(1000), round -> 1, round -> round == 500 ? 200 : 1);
    assertThat(rulings(analysis)).containsExactly(RegressionGate.Ruling.WORSE_ON_AVERAGE);
    assertThat(analysis.gate().decision()).isEqualTo(RegressionGate.Decision.UNDECIDED);
  }

  @Test
  void aCaveatThatForbidsAWinnerForbidsAPass() {
    Analysis analysis = gated(exactly(1000), round -> round == 50 ? 300 : 0.8, round -> 0.81);
    assertThat(rulings(analysis)).containsExactly(RegressionGate.Ruling.DOUBTED);
    assertThat(analysis.gate().decision()).isEqualTo(RegressionGate.Decision.UNDECIDED);
  }

  @Test
  void aTailBetweenTwoLosersLeavesTheWinner() {
    CaseResult result =
        Scripted.compare(exactly(100), round -> 1, round -> round == 50 ? 100 : 0.7, round -> 0.1);
    assertThat(result.caveats()).extracting(Caveat::code).contains("heavy_tail");
    assertThat(result.winner()).isEqualTo("c");
  }

  @Test
  void moreRoundsNeverTurnATripIntoAPass() {
    IntToDoubleFunction slowAtFirst = round -> round <= 5 ? 1.2 + round / 1000.0 : 1;
    assertThat(gated(exactly(5), round -> 1, slowAtFirst).gate().decision())
        .isEqualTo(RegressionGate.Decision.TRIPPED);
    assertThat(rulings(gated(exactly(500), round -> 1, slowAtFirst)))
        .containsExactly(RegressionGate.Ruling.TRIPPED_EARLIER);
  }

  @Test
  void aFailedContenderIsNoPass() {
    Analysis analysis = gated(exactly(5), round -> 1, round -> 1, round -> Double.NaN);
    assertThat(rulings(analysis))
        .containsExactly(RegressionGate.Ruling.PASSED, RegressionGate.Ruling.NOT_COMPARED);
    assertThat(analysis.gate().decision()).isEqualTo(RegressionGate.Decision.UNDECIDED);
  }

  @Test
  void exactlyTheLimitPasses() {
    assertThat(gated(exactly(3), round -> 100, round -> 105).gate().decision())
        .isEqualTo(RegressionGate.Decision.PASSED);
  }
}
