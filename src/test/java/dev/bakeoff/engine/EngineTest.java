package dev.bakeoff.engine;

import static dev.bakeoff.testing.Scripted.compare;
import static dev.bakeoff.testing.Scripted.exactly;
import static dev.bakeoff.testing.Scripted.times;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Run;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.testing.Gates;
import dev.bakeoff.testing.Scripted;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;

class EngineTest {
  @Test
  void aClearDifferenceStopsAtTheFirstLookWithWideIntervals() {
    CaseResult result =
        compare(StoppingRule.SHORT_TRIALS, round -> 0.01, round -> 0.02 + round % 2 * 0.001);
    assertThat(result.contenders().rounds()).isEqualTo(33);
    assertThat(result.record().ending().reason()).isEqualTo(Ending.Reason.SETTLED);
    assertThat(result.comparisons().get(0).level()).isEqualTo(0.999);
    assertThat(result.winner()).isEqualTo("a");
    assertThat(result.caveats()).isEmpty();
  }

  @Test
  void theBudgetEndsACaseButNeverBelowTheMinimum() {
    assertThat(compare(StoppingRule.SHORT_TRIALS, round -> 0.5, round -> 0.5).contenders().rounds())
        .isEqualTo(20);
    assertThat(compare(StoppingRule.SHORT_TRIALS, round -> 60, round -> 60).contenders().rounds())
        .isEqualTo(10);
  }

  @Test
  void rivalsMustAlsoBeDecidedAgainstTheLeader() {
    CaseResult result =
        compare(
            StoppingRule.SHORT_TRIALS,
            round -> 0.2,
            round -> 0.05,
            round -> round % 2 == 0 ? 0.04 : 0.0625);
    assertThat(result.record().ending().reason()).isEqualTo(Ending.Reason.BUDGET);
    assertThat(result.winner()).isNull();
  }

  @Test
  void aMachineThatSlowsMidwayPicksNoWinner() {
    int[] trials = {0};
    IntToDoubleFunction machine = round -> trials[0]++ < 33 ? 0.01 : 0.013;
    assertThat(compare(exactly(33), machine, machine).winner()).isNull();
  }

  @Test
  void aFailedBaselineLeavesAndTheNextStandsIn() {
    Run run = Scripted.run(exactly(5), 1, true, List.of(times(1, 1), round -> 2, round -> 4));
    CaseResult result = Analysis.of(run).cases().get(0);
    assertThat(result.contenders().all())
        .extracting(contender -> contender.trials().size())
        .containsExactly(3, 5, 5);
    assertThat(result.comparisons())
        .singleElement()
        .extracting(Comparison::baseline)
        .isEqualTo("b");
    assertThat(result.winner()).isEqualTo("b");
    assertThat(Analysis.of(run).gated(Gates.FIVE_PERCENT).gate().tripped()).isFalse();
  }

  @Test
  void theSeedFixesTheOrderAndEachEvenRoundReversesTheOneBefore() {
    LongFunction<String> order =
        seed ->
            Scripted.run(exactly(20), seed, true, List.of(round -> 1, round -> 1))
                .cases()
                .get(0)
                .trials()
                .stream()
                .map(trial -> trial.contender() == 0 ? "a" : "b")
                .collect(joining());
    assertThat(order.apply(7))
        .isEqualTo(order.apply(7))
        .isNotEqualTo(order.apply(8))
        .matches("(abba|baab){10}")
        .contains("abbaabba", "abbabaab");
  }
}
