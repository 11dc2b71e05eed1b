package dev.bakeoff.site;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.site.PublishedCase.Ratio;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Seeded histories of 50 runs of 100 cases under revisions. Each ratio has 10 rounds. */
class ChainReplayTest {
  private static final int SEEDS = 200;
  private static final int ROUNDS = 10;
  private static final double ERROR = 0.01;

  enum Sort {
    PUSHES,
    FIXED_BASELINE,
    /** One run in ten is five times as noisy, as its rounds show. */
    DISTURBED_PUSHES,
    /** Builds differ by twice the error, which their rounds do not show. */
    PUSHES_WITH_LAYOUTS
  }

  /** The first case's level at each commit is given in units of a ratio's error. */
  private static List<Step> replay(Sort sort, int seed, IntToDoubleFunction level) {
    Random random = new Random(seed * 104729L + 5);
    Histories study = new Histories();
    study.branch(IntStream.rangeClosed(0, 50).mapToObj(i -> "c" + i).toArray(String[]::new));
    for (int run = 1; run <= 50; run++) {
      int baseline = sort == Sort.FIXED_BASELINE ? 0 : run - 1;
      double error = ERROR * (sort == Sort.DISTURBED_PUSHES && random.nextInt(10) == 0 ? 5 : 1);
      List<Ratio> ratios = new ArrayList<>();
      for (int i = 0; i < 100; i++) {
        double truth = i > 0 ? 0 : level.applyAsDouble(run) - level.applyAsDouble(baseline);
        double layout = sort == Sort.PUSHES_WITH_LAYOUTS ? 2 * random.nextGaussian() : 0;
        double squares = 0;
        for (int round = 1; round < ROUNDS; round++) {
          squares += Math.pow(random.nextGaussian(), 2);
        }
        ratios.add(
            new Ratio(
                ERROR * (truth + layout) + error * random.nextGaussian(),
                error * Math.sqrt(squares / (ROUNDS - 1)),
                ROUNDS - 1));
      }
      study.ratios("c" + baseline + ",c" + run, ratios);
    }
    return study.trend().steps();
  }

  private static double share(String what, IntPredicate holds) {
    double share = IntStream.range(0, SEEDS).filter(holds).count() / (double) SEEDS;
    System.out.printf("%s: %.1f%%%n", what, 100 * share);
    return share;
  }

  private static boolean places(Sort sort, int seed, double size) {
    int at = 6 + seed % 41;
    List<Step> steps =
        replay(sort, seed, commit -> commit < at ? 0 : size).stream()
            .filter(step -> step.line().label().endsWith("/0"))
            .toList();
    return steps.size() == 1
        && !steps.get(0).gradual()
        && Math.abs(steps.get(0).at().run() + 1 - at) <= 1;
  }

  @ParameterizedTest
  @EnumSource
  void anUnchangedHistoryIsSeldomMarked(Sort sort) {
    assertThat(share(sort + " marked", seed -> !replay(sort, seed, commit -> 0).isEmpty()))
        .isLessThanOrEqualTo(0.05);
  }

  @Test
  void aFixedBaselinePlacesAStepOfThreeErrors() {
    assertThat(share("fixed baseline placed", seed -> places(Sort.FIXED_BASELINE, seed, 3)))
        .isGreaterThanOrEqualTo(0.9);
  }

  /** Only one ratio spans such a step, and among 5,000 some are three errors off by chance. */
  @Test
  void pushesPlaceAStepOfTenErrors() {
    assertThat(share("pushes placed", seed -> places(Sort.PUSHES, seed, 10)))
        .isGreaterThanOrEqualTo(0.9);
  }

  @Test
  void pushesThatEachAddALittleAreOneDrift() {
    IntPredicate drifts =
        seed ->
            replay(Sort.PUSHES, seed, commit -> commit).stream()
                .filter(step -> step.line().label().endsWith("/0"))
                .map(Step::gradual)
                .toList()
                .equals(List.of(true));
    assertThat(share("one drift", drifts)).isGreaterThanOrEqualTo(0.9);
  }
}
