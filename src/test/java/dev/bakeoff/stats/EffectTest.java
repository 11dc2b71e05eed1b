package dev.bakeoff.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Status;
import dev.bakeoff.testing.Runs;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EffectTest {
  private static final double NONE = Double.NaN;

  private static Comparison only(Runs runs, String parameter) {
    return effect(runs.result(), parameter).comparisons().get(0);
  }

  private static Effect effect(CaseResult result, String parameter) {
    return Effect.of(result).stream()
        .filter(each -> each.parameter().equals(parameter))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void theRoundsContrastsGiveStudentsInterval() {
    // The rounds' contrasts for a are the logarithms of 2, 4 and 8, and they share the level with
    // b.
    Runs runs =
        Runs.ofCommands()
            .combination("a=1 b=x", 1, 1, 1)
            .combination("a=2 b=x", 1, 4, 16)
            .combination("a=1 b=y", 3, 3, 3)
            .combination("a=2 b=y", 12, 12, 12);
    Comparison a = only(runs, "a");
    // With two degrees of freedom, the quantile at p is (2p - 1) / sqrt(2p(1 - p)).
    double p = 1 - 0.045 / 2 / 2;
    double reach = (2 * p - 1) / Math.sqrt(2 * p * (1 - p)) * Math.log(2) / Math.sqrt(3);
    assertThat(a.estimate()).isCloseTo(4, within(1e-9));
    assertThat(a.interval().high()).isCloseTo(4 * Math.exp(reach), within(1e-6));
    assertThat(List.of(a.baseline(), a.contender())).containsExactly("1", "2");
  }

  @Test
  void aFailedCombinationTakesItsPartnerOutOfTheAverage() {
    Runs runs =
        Runs.ofCommands()
            .combination("a=1 b=x", 1, 1, 1)
            .combination("a=2 b=x", 1, 1, 1)
            .combination("a=1 b=y", 100, 100, 100)
            .rejectedCombination("a=2 b=y", Status.FAILED);
    assertThat(Effect.of(runs.result()))
        .extracting(Effect::parameter, Effect::weight)
        .containsExactly(tuple("b", Effect.Weight.MATTERS), tuple("a", Effect.Weight.SAME));
    assertThat(only(runs, "a").estimate()).isEqualTo(1);
    assertThat(effect(runs.result(), "a").values())
        .extracting(Effect.Value::compared, Effect.Value::combinations)
        .containsExactly(tuple(1, 2));
  }

  @Test
  void aValueThatAlwaysFailsIsNoBaseline() {
    Runs runs =
        Runs.ofCommands()
            .rejectedCombination("a=1", Status.FAILED)
            .combination("a=2", 2, 2, 2)
            .combination("a=3", 3, 3, 3);
    Effect effect = effect(runs.result(), "a");
    assertThat(effect.baseline()).isEqualTo("2");
    assertThat(effect.values().get(0).comparison()).isNull();
    assertThat(only(runs, "a").estimate()).isCloseTo(1.5, within(1e-9));
  }

  @Test
  void missingRoundsNeitherWeighAPairLessNorLetDriftIn() {
    // The machine is ten times slower in the rounds that one contender lacks.
    Runs runs =
        Runs.ofCommands()
            .combination("a=1 b=x", 1, 1, 1, 10, 10, 10)
            .combination("a=2 b=x", 2, 2, 2, 20, 20, 20)
            .combination("a=1 b=y", 1, 1, 1, 10, 10, 10)
            .combination("a=2 b=y", 8, 8, 8, NONE, NONE, NONE);
    assertThat(only(runs, "a").estimate()).isCloseTo(4, within(1e-9));
    assertThat(only(runs, "b").estimate()).isCloseTo(2, within(1e-9));
  }

  @Test
  void aValueThatHelpsHereAndHurtsThereMattersThoughItsAverageIsOne() {
    Runs runs =
        Runs.ofCommands()
            .combination("a=1 b=x", 1, 1, 1)
            .combination("a=2 b=x", 2, 2, 2)
            .combination("a=1 b=y", 2, 2, 2)
            .combination("a=2 b=y", 1, 1, 1);
    assertThat(only(runs, "a").verdict()).isEqualTo(Verdict.SAME);
    assertThat(effect(runs.result(), "a").weight()).isEqualTo(Effect.Weight.MATTERS);
  }

  @Test
  void fewRoundsGiveNoIntervalAndAZeroGivesADifference() {
    Runs runs = Runs.of(Metric.count("errors")).combination("a=1", 0, 0).combination("a=2", 3, 5);
    assertThat(only(runs, "a"))
        .extracting(Comparison::isRatio, Comparison::estimate, Comparison::interval)
        .containsExactly(false, 4.0, null);
  }

  @Test
  void rivalsThatShareTheirParametersAreNoGrid() {
    Runs runs = Runs.ofCommands().parameter("n", "1").contender("a", 1, 1).contender("b", 2, 2);
    assertThat(Effect.of(runs.result())).isEmpty();
  }

  /** How a grid's trials may fall short of one for each contender in each round. */
  enum Gaps {
    NONE,
    SLOW_ONES_LEAVE,
    DISTURBED,
    FAILED_AND_BOTH,
    BLOCKS
  }

  private static final int ROUNDS = 16;
  private static final int REPLAYS = 1000;

  /** The second parameter strengthens the first, and the third does nothing. */
  private static double truth(int[] at) {
    return 0.1 * at[0] * (1 + at[1]);
  }

  private static boolean fails(int[] at, Gaps gaps) {
    return gaps == Gaps.FAILED_AND_BOTH && at[0] == 3 && at[1] == 2;
  }

  private static List<int[]> combinations() {
    return IntStream.range(0, 24).mapToObj(i -> new int[] {i % 4, i / 4 % 3, i / 12}).toList();
  }

  /**
   * The machine drifts, each round favours a value of its own, and the slow contenders are the
   * noisiest. Who leaves goes by the first rounds' figures, as in a real run.
   */
  private static CaseResult replay(Gaps gaps, Random random) {
    double[] favour = random.doubles(ROUNDS, -0.02, 0.02).toArray();
    Runs runs = gaps == Gaps.BLOCKS ? Runs.ofCommands().inBlocks() : Runs.ofCommands();
    for (int[] at : combinations()) {
      String settings = "0=" + at[0] + " 1=" + at[1] + " 2=" + at[2];
      if (fails(at, gaps)) {
        runs.rejectedCombination(settings, Status.FAILED);
        continue;
      }
      double[] logs = new double[ROUNDS];
      Arrays.setAll(logs, round -> truth(at) + (0.03 + 0.1 * truth(at)) * random.nextGaussian());
      boolean both = gaps == Gaps.FAILED_AND_BOTH;
      boolean leaves =
          (gaps == Gaps.SLOW_ONES_LEAVE || both) && Arrays.stream(logs, 0, 4).sum() / 4 > 0.25;
      double[] values = new double[ROUNDS];
      for (int round = 0; round < ROUNDS; round++) {
        boolean disturbed =
            (gaps == Gaps.DISTURBED || (both && round >= 4)) && random.nextDouble() < 0.25;
        double machine = gaps == Gaps.BLOCKS ? 0 : 0.05 * round + favour[round] * at[0];
        values[round] =
            disturbed || (leaves && round >= 4) ? NONE : Math.exp(logs[round] + machine);
      }
      runs.combination(settings, values);
    }
    return runs.result();
  }

  private static double trueShift(int parameter, int value, Gaps gaps) {
    return combinations().stream()
        .filter(at -> at[parameter] == value && !fails(at, gaps))
        .filter(at -> !fails(withFirstValue(at, parameter), gaps))
        .mapToDouble(at -> truth(at) - truth(withFirstValue(at, parameter)))
        .average()
        .orElseThrow();
  }

  private static int[] withFirstValue(int[] at, int parameter) {
    int[] first = at.clone();
    first[parameter] = 0;
    return first;
  }

  @ParameterizedTest
  @EnumSource
  void allOfAGridsIntervalsHoldTogetherAndNoRatioIsBiased(Gaps gaps) {
    Random random = new Random(1);
    int missed = 0;
    int withoutInterval = 0;
    Map<String, Double> biases = new TreeMap<>();
    for (int replay = 0; replay < REPLAYS; replay++) {
      boolean held = true;
      for (Effect effect : Effect.of(replay(gaps, random))) {
        for (Comparison each : effect.comparisons()) {
          double shift =
              trueShift(
                  Integer.parseInt(effect.parameter()), Integer.parseInt(each.contender()), gaps);
          withoutInterval += each.interval() == null ? 1 : 0;
          held &= each.interval() == null || each.interval().contains(Math.exp(shift));
          biases.merge(
              effect.parameter() + "=" + each.contender(),
              (Math.log(each.estimate()) - shift) / REPLAYS,
              Double::sum);
        }
      }
      missed += held ? 0 : 1;
    }
    assertThat(biases).hasSize(6);
    assertThat(biases.values()).allSatisfy(bias -> assertThat(bias).isCloseTo(0, within(0.005)));
    assertThat(withoutInterval).isLessThan(REPLAYS / 20);
    // At a true rate of 5%, more than this happens in about one of a hundred seeds.
    assertThat(missed).isLessThanOrEqualTo(66);
  }
}
