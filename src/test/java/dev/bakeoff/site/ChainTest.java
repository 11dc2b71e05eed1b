package dev.bakeoff.site;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Metric;
import dev.bakeoff.site.PublishedCase.Primary;
import dev.bakeoff.site.PublishedCase.Ratio;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Series of ratios between revisions. */
class ChainTest {
  private final Histories study = new Histories();

  /** Each as its commit, its level, and after "<" the point that it is joined to. */
  private List<String> points() {
    return study.trend().lines().get(0).points().stream()
        .map(
            each ->
                String.format(
                    Locale.ROOT, "%s %.1f <%d", each.commit().id(), each.value(), each.from()))
        .toList();
  }

  private List<String> steps() {
    return study.trend().steps().stream()
        .map(
            step ->
                String.format(
                    Locale.ROOT,
                    "%s..%s %.1f%s",
                    step.before().commit().id(),
                    step.after().commit().id(),
                    step.size(),
                    step.undone() ? " undone" : ""))
        .toList();
  }

  @Test
  void consecutivePushesSurviveAChangeOfMachine() {
    study.revisions("a,b", 10, 10).machine = "slower";
    study.revisions("b,c", 30, 30).revisions("c,d", 30, 45);
    assertThat(points()).containsExactly("a 10.0 <-1", "b 10.0 <0", "c 10.0 <1", "d 15.0 <2");
    assertThat(steps()).containsExactly("c..d 1.5");
    assertThat(study.trend().steps().get(0).bisect()).startsWith("bakeoff bisect c..d suite");
  }

  @Test
  void aFixedBaselineMarksAStepOnceAndBetweenItsContenders() {
    study.revisions("v1,a", 10, 10).revisions("v1,b", 20, 30).revisions("v1,c", 10, 15);
    assertThat(steps()).containsExactly("a..b 1.5");
    study.branch("v1", "a", "b", "c");
    assertThat(steps()).containsExactly("a..b 1.5");
  }

  @Test
  void aFixedBaselineMayBeNamedSecond() {
    study.branch("v1", "a", "b", "c");
    study.revisions("a,v1", 10, 10).revisions("b,v1", 15, 10).revisions("c,v1", 15, 10);
    assertThat(steps()).containsExactly("a..b 1.5");
  }

  @Test
  void aNewReleaseAsTheBaselineDoesNotRepeatAStep() {
    study.branch("v1", "v2", "a", "b", "c");
    study.revisions("v1,v2", 10, 10).revisions("v1,a", 10, 10).revisions("v1,b", 10, 15);
    study.revisions("v2,c", 10, 15);
    assertThat(steps()).containsExactly("a..b 1.5");
  }

  @Test
  void aPullRequestThatIsNeverMergedIsABranchOfItsOwn() {
    study.branch("a", "b", "c").branch("b", "slow").branch("b", "fine");
    study.revisions("a,b", 10, 10).revisions("b,slow", 10, 20).revisions("b,fine", 10, 10);
    study.revisions("b,c", 10, 10);
    assertThat(points())
        .containsExactly("a 10.0 <-1", "b 10.0 <0", "slow 20.0 <1", "fine 10.0 <1", "c 10.0 <1");
    assertThat(steps()).containsExactly("b..slow 2.0");
  }

  @Test
  void aPairThatIsMeasuredAgainIsOneStepOrNone() {
    study.revisions("a,b", 10, 15).revisions("a,b", 10, 15.1);
    assertThat(steps()).containsExactly("a..b 1.5");
    study.revisions("b,c", 10, 15).revisions("b,c", 10, 10);
    assertThat(steps()).containsExactly("a..b 1.5");
  }

  @Test
  void aGapIsNotBridged() {
    study.revisions("a,b", 10, 10).revisions("b,c", 10, NaN).revisions("c,d", 30, 30);
    assertThat(points()).containsExactly("a 10.0 <-1", "b 10.0 <0", "c 30.0 <-1", "d 30.0 <2");
    assertThat(study.trend().lines().get(0).failed()).containsExactly(1);
    assertThat(steps()).isEmpty();
  }

  @Test
  void threeRevisionsAreTwoIncrements() {
    study.revisions("a,b,c", 10, 20, 10);
    assertThat(steps()).containsExactly("b..c 0.5", "a..b 2.0 undone");
  }

  @Test
  void revisionsNamedNewestFirstStillReadForwards() {
    study.branch("a", "b").revisions("b,a", 20, 10);
    assertThat(steps()).containsExactly("a..b 2.0");
  }

  @Test
  void theWorkingTreeGivesItsCommitNoLevel() {
    study.revisions("a,a with uncommitted changes", 10, 20).revisions("a,b", 10, 10);
    assertThat(points()).containsExactly("a 10.0 <-1", "a 20.0 <0", "b 10.0 <0");
    assertThat(steps()).containsExactly("a..a 2.0");
    assertThat(study.trend().steps().get(0).bisect()).isNull();
  }

  @Test
  void identicalBuildsCarryTheLevelOn() {
    study.revisions("a,b", 10, 20).ratios("b,c", List.of(new Ratio(0, 0, 1)));
    assertThat(points()).containsExactly("a 10.0 <-1", "b 20.0 <0", "c 20.0 <1");
    assertThat(steps()).containsExactly("a..b 2.0");
  }

  @Test
  void aRatioOfTooFewRoundsIsNoStep() {
    study.ratios("a,b", List.of(new Ratio(1, 0, 0)));
    assertThat(points()).hasSize(2);
    assertThat(steps()).isEmpty();
    assertThat(study.trend().canTell()).isFalse();
    assertThat(study.revisions("b,c", 10, 10).trend().canTell()).isTrue();
  }

  @Test
  void anExactSizeThatEveryCommitMovesHasOnlyItsLargeStep() {
    for (int i = 1; i <= 20; i++) {
      double log = i == 12 ? Math.log(1.2) : (i % 3 - 0.9) * 1e-4;
      study.ratios("c" + (i - 1) + ",c" + i, List.of(new Ratio(log, 0, 1)));
    }
    assertThat(steps()).containsExactly("c11..c12 1.2");
  }

  @Test
  void countsThatMayBeZeroAreChainedByTheirDifferences() {
    study.metric = new Primary("allocations", "1", Metric.Better.LOWER, true);
    study.revisions("a,b", 0, 0).revisions("b,c", 0, 3);
    assertThat(points()).containsExactly("a 0.0 <-1", "b 0.0 <0", "c 3.0 <1");
    assertThat(steps()).containsExactly("b..c 3.0");
  }
}
