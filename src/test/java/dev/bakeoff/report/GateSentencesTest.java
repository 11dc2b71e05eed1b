package dev.bakeoff.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Status;
import dev.bakeoff.testing.Gates;
import dev.bakeoff.testing.Runs;
import org.junit.jupiter.api.Test;

class GateSentencesTest {
  private static Runs baseline() {
    return Runs.ofCommands().contender("old", 1, 1, 1);
  }

  private static GateSentences gate(Runs runs) {
    return GateSentences.of(runs.analysis().gated(Gates.FIVE_PERCENT).gate());
  }

  @Test
  void aRegressionIsToldWithItsCaseAndTheLimit() {
    Runs runs = baseline().parameter("n", "8").contender("new", 1.2, 1.2, 1.2);
    assertThat(gate(runs).headline())
        .isEqualTo(
            "Gate tripped: new is 20% slower than old at n=8 (at least 20.0% slower); the limit is"
                + " 5%.");
  }

  @Test
  void theLargestRegressionLeadsAndPassesAreNotListed() {
    GateSentences gate =
        gate(
            baseline()
                .contender("fine", 1, 1, 1)
                .contender("bad", 1.2, 1.2, 1.2)
                .contender("worst", 3, 3, 3));
    assertThat(gate.reason()).startsWith("worst is 3.0× slower than old");
    assertThat(gate.others()).singleElement().asString().startsWith("bad is 20% slower");
  }

  @Test
  void aPassNamesTheClosestCall() {
    Runs runs = baseline().contender("quick", 0.5, 0.5, 0.5).contender("near", 1.03, 1.03, 1.03);
    assertThat(gate(runs).headline())
        .startsWith(
            "Gate passed: all 2 comparisons are within the limit. At the closest, near is 3.0%");
  }

  @Test
  void aPassGivesOnlyTheBoundOfADifferenceThatMayBeChance() {
    Runs runs = baseline().parameter("benchmark", "Count").contender("new", 0.991, 1.001, 1.011);
    assertThat(gate(runs).headline())
        .isEqualTo("Gate passed: new is at most 2.8% slower than old at Count; the limit is 5%.");
  }

  @Test
  void aFigureThatIsRoundedToTheLimitIsGivenWithMoreDigits() {
    assertThat(gate(baseline().contender("new", 1.0503, 1.0503, 1.0503)).headline())
        .startsWith("Gate tripped: new is 5.0% slower")
        .endsWith("the limit is 5%. Before rounding, 5.03% is held against the limit.");
    assertThat(gate(baseline().contender("new", 1.051, 1.051, 1.051)).headline())
        .endsWith("the limit is 5%.");
  }

  @Test
  void aWideIntervalIsUndecided() {
    assertThat(gate(baseline().contender("new", 0.9, 1, 1.1)).headline())
        .isEqualTo(
            "Gate undecided: could not rule out that new is up to 30% slower than old; the limit is"
                + " 5%.");
  }

  @Test
  void aFailedContenderDoesNotPass() {
    assertThat(gate(baseline().rejected("new", Status.FAILED, "no")).headline())
        .isEqualTo("Gate undecided: new was not checked, since it failed.");
  }

  @Test
  void aLoneContenderDoesNotPass() {
    assertThat(gate(baseline()).headline())
        .isEqualTo("Gate undecided: there is nothing to compare.");
  }
}
