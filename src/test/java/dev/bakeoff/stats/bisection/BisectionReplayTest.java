package dev.bakeoff.stats.bisection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.stats.bisection.Bisection.Answer;
import dev.bakeoff.testing.Bisections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Whole bisections of 64 commits, with seeded noise of 2% in each trial. */
class BisectionReplayTest {
  private static final double TIME = 0.05;
  private static final double NOISE = 0.02;
  private static final int REPLAYS = 100;

  private static List<Bisection> replays(IntFunction<IntToDoubleFunction> bySeed) {
    return IntStream.range(0, REPLAYS)
        .mapToObj(seed -> new Bisections(seed, NOISE, 64, bySeed.apply(seed)).bisection())
        .toList();
  }

  private static double from(int step, int commit, double ratio) {
    return commit >= step ? ratio : 1;
  }

  private static List<Integer> named(Bisection bisection) {
    return bisection.culprits().stream()
        .map(each -> Bisections.numberOf(each.span().newer()))
        .toList();
  }

  private static long count(String what, List<Bisection> all, Predicate<Bisection> test) {
    long count = all.stream().filter(test).count();
    System.out.println(what + ": " + count + " of " + all.size());
    return count;
  }

  @Test
  void aSmallStepIsFoundWhereverItIsWithAnIntervalThatCoversIt() {
    List<Bisection> all = replays(seed -> commit -> TIME * from(1 + seed % 64, commit, 1.05));
    List<Bisection> right =
        IntStream.range(0, REPLAYS)
            .filter(seed -> named(all.get(seed)).equals(List.of(1 + seed % 64)))
            .mapToObj(all::get)
            .toList();
    assertThat(
            count(
                "one step",
                all,
                each ->
                    right.contains(each) && each.answer() == Answer.STEPS && each.creep() == null))
        .isGreaterThanOrEqualTo(97);
    assertThat(
            count(
                "covered",
                right,
                each -> each.culprits().get(0).comparison().interval().contains(1.05)))
        .isGreaterThanOrEqualTo(88);
    assertThat(all)
        .filteredOn(each -> !right.contains(each))
        .allMatch(each -> each.culprits().isEmpty());
  }

  @Test
  void twoStepsAreBothFoundAlsoIfOneIsFarLarger() {
    List<Bisection> equal =
        replays(seed -> commit -> TIME * from(11, commit, 1.05) * from(47, commit, 1.05));
    assertThat(count("two steps", equal, each -> named(each).equals(List.of(11, 47))))
        .isGreaterThanOrEqualTo(95);
    List<Bisection> unequal =
        replays(seed -> commit -> TIME * from(20, commit, 1.1) * from(21, commit, 3));
    assertThat(count("unequal steps", unequal, each -> named(each).equals(List.of(20, 21))))
        .isGreaterThanOrEqualTo(95);
  }

  @Test
  void aStepThatShowsOnlyFaintlyBesideALargeOneIsRacedOn() {
    List<Bisection> all =
        replays(seed -> commit -> TIME * from(20, commit, 1.04) * from(50, commit, 2));
    assertThat(count("faint step", all, each -> named(each).equals(List.of(20, 50))))
        .isGreaterThanOrEqualTo(90);
  }

  @Test
  void equalEndsAreNoChange() {
    List<Bisection> all = replays(seed -> commit -> TIME);
    assertThat(count("no step", all, each -> each.answer() == Answer.NO_CHANGE))
        .isGreaterThanOrEqualTo(97);
    assertThat(all).allMatch(each -> each.culprits().isEmpty() && each.creep() == null);
  }

  @Test
  void aCreepNamesNoCommit() {
    for (double perCommit : new double[] {1.001, 1.003, 1.03}) {
      List<Bisection> all = replays(seed -> commit -> TIME * Math.pow(perCommit, commit));
      assertThat(count("creep " + perCommit, all, each -> each.answer() == Answer.CREEP))
          .isGreaterThanOrEqualTo(95);
      assertThat(all).allMatch(each -> each.culprits().isEmpty());
    }
  }

  @Test
  void aStepAmidACreepIsFoundAndTheCreepIsToldToo() {
    List<Bisection> all =
        replays(seed -> commit -> TIME * Math.pow(1.004, commit) * from(41, commit, 1.15));
    assertThat(
            count(
                "step in creep",
                all,
                each -> named(each).equals(List.of(41)) && each.creep() != null))
        .isGreaterThanOrEqualTo(95);
  }

  @Test
  void aStepThatIsUndoneHidesNoOther() {
    List<Bisection> all =
        replays(
            seed ->
                commit ->
                    TIME * from(20, commit, 1.1) / from(40, commit, 1.1) * from(55, commit, 1.05));
    assertThat(count("undone", all, each -> named(each).equals(List.of(20, 40, 55))))
        .isGreaterThanOrEqualTo(95);
    List<Bisection> whole =
        replays(seed -> commit -> TIME * from(20, commit, 1.1) / from(40, commit, 1.1));
    assertThat(count("wholly undone", whole, each -> each.answer() == Answer.NO_CHANGE))
        .isGreaterThanOrEqualTo(97);
  }

  @Test
  void noiseThatDrownsTheStepGivesDoubtAndNoCulprit() {
    for (int seed = 0; seed < 10; seed++) {
      Bisection found =
          new Bisections(seed, 1, 64, commit -> 2 * from(30, commit, 1.05)).bisection();
      assertThat(found.answer()).isEqualTo(Answer.CANNOT_TELL);
      assertThat(found.culprits()).isEmpty();
    }
  }
}
