package dev.bakeoff.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Status;
import dev.bakeoff.testing.Runs;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LeadsTest {
  private static final int STUDIES = 200;

  private static List<Leads.Flip> flips(List<Runs> steps) {
    Analysis analysis = Runs.suite(steps);
    return new Leads(steps.size())
        .flips(
            analysis.cases(),
            Series.of(analysis.run().study(), analysis.cases()),
            Metric.WALL_TIME);
  }

  /** 36 cases of 10 rounds with 5% of noise, in which b takes so many times as long as a. */
  private static List<Runs> noisy(Random random, IntToDoubleFunction ratio) {
    return IntStream.range(0, 36)
        .mapToObj(
            n ->
                Runs.ofCommands()
                    .parameter("n", "" + n)
                    .contender("a", around(1, random))
                    .contender("b", around(ratio.applyAsDouble(n), random)))
        .toList();
  }

  private static double[] around(double time, Random random) {
    return IntStream.range(0, 10)
        .mapToDouble(round -> time * Math.exp(0.05 * random.nextGaussian()))
        .toArray();
  }

  private static Runs step(double a, double b, double c) {
    return Runs.ofCommands()
        .contender("a", a, a, a)
        .contender("b", b, b, b)
        .contender("c", c, c, c);
  }

  @Test
  void equalContendersOver36CasesRarelyFlip() {
    Random random = new Random(1);
    assertThat(
            IntStream.range(0, STUDIES)
                .filter(i -> !flips(noisy(random, n -> 1)).isEmpty())
                .count())
        .isLessThanOrEqualTo(2);
  }

  @Test
  void oneRealLeadAmongEqualsRarelyMakesAFlip() {
    Random random = new Random(2);
    assertThat(
            IntStream.range(0, STUDIES)
                .filter(i -> !flips(noisy(random, n -> n == 0 ? 2 : 1)).isEmpty())
                .count())
        .isLessThanOrEqualTo(STUDIES / 20);
  }

  @Test
  void aRealFlipAmong36CasesIsFoundOnce() {
    assertThat(flips(noisy(new Random(3), n -> n < 20 ? 1.3 : 0.7)))
        .containsExactly(new Leads.Flip(20, "a", "b"));
  }

  @Test
  void aWinnerByChanceIsNoWinnerAmongManyCases() {
    List<CaseResult> cases = Runs.suite(noisy(new Random(4), n -> 1)).cases();
    assertThat(cases).anyMatch(result -> result.winner() != null);
    assertThat(cases).noneMatch(result -> new Leads(36).winner(result).isPresent());
  }

  @Test
  void aLeadIsFollowedThroughTiesAndOnlyTheLeadCounts() {
    assertThat(flips(List.of(step(1, 2, 3), step(2, 2, 3), step(4, 2, 3))))
        .containsExactly(new Leads.Flip(2, "a", "b"));
    assertThat(flips(List.of(step(1, 1, 2), step(3, 3, 2))))
        .containsExactly(new Leads.Flip(1, "a", "c"));
    assertThat(flips(List.of(step(1, 2, 3), step(1, 3, 2)))).isEmpty();
    assertThat(flips(List.of(step(1, 1, 3), step(2, 1, 3)))).isEmpty();
  }

  @Test
  void theRestCanFlipAfterTheLeaderHasFailed() {
    List<Runs> steps =
        List.of(
            step(1, 2, 3),
            Runs.ofCommands()
                .rejected("a", Status.FAILED, "no")
                .contender("b", 2, 2, 2)
                .contender("c", 3, 3, 3),
            Runs.ofCommands()
                .rejected("a", Status.FAILED, "no")
                .contender("b", 4, 4, 4)
                .contender("c", 3, 3, 3));
    assertThat(flips(steps)).containsExactly(new Leads.Flip(2, "b", "c"));
  }

  @Test
  void aCaveatThatForbidsAWinnerForbidsAFlip() {
    Runs doubted = step(3, 2, 4).caveat(CaveatCode.CHECKOUT_UNUSED.general("Unsure."));
    assertThat(flips(List.of(step(1, 2, 4), doubted))).isEmpty();
  }
}
