package dev.bakeoff.stats.bisection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.model.BisectionRecord;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Trial;
import dev.bakeoff.stats.bisection.Bisection.Answer;
import dev.bakeoff.testing.Bisections;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

class BisectionTest {
  private static final double BROKEN = Double.NaN;

  private static Bisections of(int commits, IntToDoubleFunction seconds) {
    return new Bisections(1, 0.005, commits, seconds);
  }

  private static List<List<Integer>> suspects(Bisection bisection) {
    return bisection.culprits().stream()
        .map(each -> each.span().suspects().stream().map(Bisections::numberOf).toList())
        .toList();
  }

  @Test
  void anImprovementIsFoundAndConfirmedInARaceOfItsOwn() {
    Bisection found = of(16, commit -> commit >= 5 ? 1 : 2).bisection();
    assertThat(suspects(found)).containsExactly(List.of(5));
    assertThat(found.races()).hasSize(5);
    assertThat(found.culprits().get(0).race()).isSameAs(found.races().get(4));
    assertThat(found.culprits().get(0).race().commits())
        .containsExactly(Bisections.id(4), Bisections.id(5));
    assertThat(found.culprits().get(0).comparison().estimate()).isCloseTo(0.5, within(0.01));
  }

  @Test
  void aRangeOfOneCommitIsConfirmedToo() {
    Bisection found = of(1, commit -> 1 + commit).bisection();
    assertThat(suspects(found)).containsExactly(List.of(1));
    assertThat(found.races()).hasSize(1);
  }

  @Test
  void aBrokenCommitIsSteppedAroundAfterOneRound() {
    Bisection found = of(16, commit -> commit == 8 ? BROKEN : commit >= 11 ? 2 : 1).bisection();
    assertThat(suspects(found)).containsExactly(List.of(11));
    assertThat(found.broken()).containsOnlyKeys(Bisections.id(8));
    assertThat(found.races().get(0).rounds()).isEqualTo(1);
  }

  @Test
  void brokenCommitsThatHideTheStepGiveARange() {
    Bisection found =
        of(16, commit -> commit >= 6 && commit <= 8 ? BROKEN : commit > 8 ? 2 : 1).bisection();
    assertThat(found.answer()).isEqualTo(Answer.STEPS);
    assertThat(suspects(found)).containsExactly(List.of(6, 7, 8, 9));
  }

  @Test
  void aBrokenEndIsNoAnswer() {
    assertThat(of(8, commit -> commit == 0 ? BROKEN : 1).bisection().answer())
        .isEqualTo(Answer.ENDS_BROKEN);
  }

  @Test
  void theCaseThatGotWorstIsFollowedBeforeAnyImprovement() {
    Bisection found =
        of(8, commit -> commit >= 2 ? 0.1 : 1)
            .andCase(commit -> commit >= 3 ? 1.1 : 1)
            .andCase(commit -> commit >= 6 ? 1.3 : 1)
            .andCase(commit -> 1)
            .bisection();
    assertThat(found.followed().parameters()).containsEntry("n", "2");
    assertThat(suspects(found)).containsExactly(List.of(6));
  }

  @Test
  void aCaseThatWasNotMeasuredMayBeWorseThanTheFollowedOne() {
    Run run = of(4, commit -> commit >= 2 ? 1.2 : 1).andCase(commit -> 1).run();
    assertThat(Bisection.of(run).orElseThrow().casesInDoubt()).isEmpty();
    List<CaseRecord> cases =
        List.of(run.cases().get(0), new CaseRecord(run.cases().get(1).header(), List.of(), null));
    Bisection found =
        Bisection.of(new Run(run.study(), run.provenance(), cases, run.bisection())).orElseThrow();
    assertThat(suspects(found)).containsExactly(List.of(2));
    assertThat(found.casesInDoubt()).containsExactly(1);
  }

  @Test
  void aMergeGivesWayToTheCommitOfItsBranch() {
    Bisection found =
        of(8, commit -> commit >= 5 ? 2 : 1).merging(5, 1, 1, 2, 2, BROKEN).bisection();
    assertThat(suspects(found)).containsExactly(List.of(1003));
    assertThat(found.culprits().get(0).merges()).map(Bisections::numberOf).containsExactly(5);
  }

  @Test
  void aMergeIsNamedItselfIfItsBranchDoesNotExplainIt() {
    for (double[] branch : new double[][] {{1, 1}, {1, 1.1}, {0.5, 0.5}, {BROKEN}, {}}) {
      Bisection found = of(8, commit -> commit >= 5 ? 2 : 1).merging(5, branch).bisection();
      assertThat(found.answer()).isEqualTo(Answer.STEPS);
      assertThat(suspects(found)).containsExactly(List.of(5));
    }
  }

  @Test
  void aSearchThatWasCutShortNamesOnlyWhatIsLeft() {
    Bisection found = of(16, commit -> commit >= 5 ? 2 : 1).stoppingAfter(2).bisection();
    assertThat(found.answer()).isEqualTo(Answer.CANNOT_TELL);
    assertThat(found.culprits()).isEmpty();
    assertThat(found.unfinished()).singleElement().returns(4, Span::from).returns(8, Span::to);
  }

  @Test
  void aStepThatDoesNotShowAgainIsNeitherACulpritNorACreep() {
    Run run = of(2, commit -> commit == 2 ? 2 : 1).stoppingAfter(1).run();
    CaseRecord level =
        of(2, commit -> commit == 0 ? 0.5 : 1).stoppingAfter(1).run().bisection().races().get(0);
    CaseHeader pair =
        new CaseHeader(Map.of(), level.header().contenders().subList(1, 3), true, List.of());
    List<Trial> trials =
        level.trials().stream()
            .filter(trial -> trial.contender() > 0)
            .map(trial -> new Trial(trial.round(), trial.contender() - 1, 1, trial.outcome()))
            .toList();
    List<CaseRecord> races =
        List.of(run.bisection().races().get(0), new CaseRecord(pair, trials, level.ending()));
    Bisection found =
        Bisection.of(
                new Run(
                    run.study(),
                    run.provenance(),
                    run.cases(),
                    new BisectionRecord(run.bisection().histories(), races)))
            .orElseThrow();
    assertThat(found.answer()).isEqualTo(Answer.CANNOT_TELL);
    assertThat(found.tasks()).isEmpty();
    assertThat(found.culprits()).isEmpty();
  }
}
