package dev.bakeoff.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Status;
import dev.bakeoff.report.Flaws;
import dev.bakeoff.testing.Gates;
import dev.bakeoff.testing.Runs;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What each effect of a caveat does to a contender that would otherwise win. */
class InvalidTest {
  private static Run leaderWith(CaveatCode code) {
    return Runs.ofCommands()
        .contender("slow", 2, 2.01, 2.02, 2, 2.01)
        .contender("fast", 1, 1.01, 1, 1.02, 1)
        .caveat(code.about("fast", "It did nothing."))
        .run();
  }

  private static Analysis gated(Run run) {
    return Analysis.of(run).gated(Gates.FIVE_PERCENT);
  }

  @Test
  void anInvalidContenderIsNotRankedAndPassesNoGate() {
    Analysis analysis = gated(leaderWith(CaveatCode.LAZY_RESULT));
    CaseResult result = analysis.cases().get(0);
    ContenderResult fast = result.contenders().all().get(1);
    assertThat(fast.status()).isEqualTo(Status.INVALID);
    assertThat(fast.reason())
        .isEqualTo("It did nothing. To rank it anyway, add --accept lazy_result.");
    assertThat(result.winner()).isNull();
    assertThat(result.comparisons()).isEmpty();
    assertThat(result.caveats()).extracting(Caveat::code).containsExactly("lazy_result");
    assertThat(Flaws.caveats(result)).isEmpty();
    assertThat(analysis.anyError()).isTrue();
    assertThat(analysis.gate().decision()).isEqualTo(RegressionGate.Decision.UNDECIDED);
  }

  @Test
  void acceptingItsCodeRanksItWithTheCaveat() {
    Run run = leaderWith(CaveatCode.LAZY_RESULT);
    assertThat(gated(run.accepting(List.of("left_processes"))).anyError()).isTrue();
    Analysis analysis = gated(run.accepting(List.of("lazy_result")));
    assertThat(analysis.cases().get(0).winner()).isEqualTo("fast");
    assertThat(Flaws.caveats(analysis.cases().get(0)))
        .map(Flaws.Doubt::sentence)
        .containsExactly("lazy_result (fast): It did nothing.");
    assertThat(analysis.anyError()).isFalse();
    assertThat(analysis.gate().decision()).isEqualTo(RegressionGate.Decision.PASSED);
  }

  @Test
  void milderEffectsLeaveItRanked() {
    Analysis noWinner = gated(leaderWith(CaveatCode.CHECKOUT_UNUSED));
    assertThat(noWinner.cases().get(0).winner()).isNull();
    assertThat(noWinner.gate().decision()).isEqualTo(RegressionGate.Decision.UNDECIDED);

    Analysis noPass = gated(leaderWith(CaveatCode.SEVERAL_MATCHES));
    assertThat(noPass.cases().get(0).winner()).isEqualTo("fast");
    assertThat(noPass.gate().decision()).isEqualTo(RegressionGate.Decision.UNDECIDED);

    Analysis doubt = gated(leaderWith(CaveatCode.DRIFT));
    assertThat(doubt.gate().decision()).isEqualTo(RegressionGate.Decision.PASSED);
    assertThat(List.of(noWinner, noPass, doubt)).noneMatch(Analysis::anyError);
  }
}
