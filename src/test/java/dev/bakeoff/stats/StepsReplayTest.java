package dev.bakeoff.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.stats.Move.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Seeded histories of plain figures. Every sort of noise has a standard deviation of one. */
class StepsReplayTest {
  private static final int SEEDS = 1000;

  enum Sort {
    NORMAL(Random::nextGaussian),
    SKEWED(random -> -Math.log(random.nextDouble())),
    HEAVY_TAILED(random -> student(random, 3) / Math.sqrt(3)),
    /** One figure in twenty is ten times the others' noise too high. */
    SPIKY(random -> (random.nextGaussian() + (random.nextInt(20) == 0 ? 10 : 0)) / 2.4),
    /** Four fifths of the variance is the machine's, which all cases of a run share. */
    SHARED(random -> random.nextGaussian() * Math.sqrt(0.2)),
    /** One run, anywhere, is far off in every case. */
    OUTLYING_RUN(Random::nextGaussian);

    private final ToDoubleFunction<Random> draw;

    Sort(ToDoubleFunction<Random> draw) {
      this.draw = draw;
    }
  }

  static double student(Random random, int freedom) {
    double squares = 0;
    for (int i = 0; i < freedom; i++) {
      squares += Math.pow(random.nextGaussian(), 2);
    }
    return random.nextGaussian() / Math.sqrt(squares / freedom);
  }

  /** The cases' noise differs, around 2%. Only the first has a shape, in units of its noise. */
  private static List<List<Move>> replay(
      Sort sort, int seed, int cases, int runs, IntToDoubleFunction shape) {
    Random random = new Random(seed * 104729L + 77);
    double[] machine = new double[runs];
    for (int run = 0; run < runs && sort == Sort.SHARED; run++) {
      machine[run] = random.nextGaussian() * Math.sqrt(0.8);
    }
    machine[random.nextInt(runs)] += sort == Sort.OUTLYING_RUN ? 20 : 0;
    List<Steps.Values> study = new ArrayList<>();
    for (int i = 0; i < cases; i++) {
      double noise = 0.02 * Math.exp(0.6 * random.nextGaussian());
      double[] logs = new double[runs];
      for (int run = 0; run < runs; run++) {
        double planted = i == 0 ? shape.applyAsDouble(run) : 0;
        logs[run] = i + noise * (machine[run] + sort.draw.applyAsDouble(random) + planted);
      }
      study.add(new Steps.Values(logs, true, false));
    }
    return Steps.in(study, Steps.ALPHA / cases);
  }

  private static double share(String what, Predicate<Integer> holds) {
    double share = IntStream.range(0, SEEDS).filter(holds::test).count() / (double) SEEDS;
    System.out.printf("%s: %.1f%%%n", what, 100 * share);
    return share;
  }

  private static boolean marksAny(List<List<Move>> moves) {
    return moves.stream().anyMatch(each -> !each.isEmpty());
  }

  private static boolean areStepsNear(List<Move> moves, int... places) {
    return moves.size() == places.length
        && IntStream.range(0, places.length)
            .allMatch(
                i ->
                    moves.get(i).shape() != Shape.DRIFT
                        && Math.abs(moves.get(i).at() - places[i]) <= 1);
  }

  @ParameterizedTest
  @EnumSource
  void anUnchangedHistoryIsSeldomMarked(Sort sort) {
    assertThat(share(sort + " marked", seed -> marksAny(replay(sort, seed, 100, 50, run -> 0))))
        .isLessThanOrEqualTo(0.05);
  }

  @ParameterizedTest
  @EnumSource
  void aStepOfThreeTimesTheNoiseIsPlacedWithinOneRun(Sort sort) {
    Predicate<Integer> placed =
        seed -> {
          int at = 5 + seed % 41;
          List<Move> moves = replay(sort, seed, 100, 50, run -> run < at ? 0 : 3).get(0);
          // An outlier in the newest run cannot be told from a second step.
          return areStepsNear(moves.stream().filter(move -> move.at() < 49).toList(), at);
        };
    assertThat(share(sort + " placed", placed)).isGreaterThanOrEqualTo(0.9);
  }

  /** The last few runs hold too little of a small step, until more have been added. */
  @Test
  void aSmallStepNearTheEndTakesAFewRunsToShow() {
    Predicate<Integer> placed =
        seed ->
            areStepsNear(replay(Sort.NORMAL, seed, 100, 50, run -> run < 46 ? 0 : 3).get(0), 46);
    assertThat(share("placed after four runs", placed)).isGreaterThanOrEqualTo(0.4);
  }

  /** Each run keeps a share of the noise of the run before it. */
  private static List<List<Move>> lingering(int seed, int cases, double share, double step) {
    Random random = new Random(seed * 104729L + 77);
    List<Steps.Values> study = new ArrayList<>();
    for (int i = 0; i < cases; i++) {
      double[] logs = new double[50];
      double noise = random.nextGaussian();
      for (int run = 0; run < logs.length; run++) {
        noise = share * noise + Math.sqrt(1 - share * share) * random.nextGaussian();
        logs[run] = 0.02 * (noise + (i == 0 && run >= 25 ? step : 0));
      }
      study.add(new Steps.Values(logs, true, false));
    }
    return Steps.in(study, Steps.ALPHA / cases);
  }

  @Test
  void noiseThatLingersIsNoStep() {
    assertThat(share("lingering marked", seed -> marksAny(lingering(seed, 100, 0.5, 0))))
        .isLessThanOrEqualTo(0.05);
    // One case alone often cannot show that its noise lingers.
    assertThat(share("one lingering marked", seed -> marksAny(lingering(seed, 1, 0.5, 0))))
        .isLessThanOrEqualTo(0.3);
    Predicate<Integer> placed = seed -> areStepsNear(lingering(seed, 100, 0.5, 5).get(0), 25);
    assertThat(share("five times lingering noise placed", placed)).isGreaterThanOrEqualTo(0.9);
  }

  /** Such as a count of collections, which ties from run to run. */
  @Test
  void countsThatAreOftenZeroAreMostlyLeftUnmarked() {
    Predicate<Integer> marked =
        seed -> {
          Random random = new Random(seed * 104729L + 77);
          List<Steps.Values> study = new ArrayList<>();
          for (int i = 0; i < 100; i++) {
            double chance = i / 200.0;
            double[] counts = random.doubles(50).map(draw -> draw < chance ? 1 : 0).toArray();
            study.add(new Steps.Values(counts, false, false));
          }
          return marksAny(Steps.in(study, Steps.ALPHA / 100));
        };
    // Noise of only two values is too far from Student's for the promised 5%.
    assertThat(share("counts marked", marked)).isLessThanOrEqualTo(0.15);
  }

  @Test
  void theRangeOfASmallStepHoldsItsPlace() {
    Predicate<Integer> held =
        seed ->
            replay(Sort.NORMAL, seed, 10, 50, run -> run < 20 ? 0 : 2.5).get(0).stream()
                .anyMatch(move -> move.before() < 20 && move.after() >= 20);
    assertThat(share("range holds the step", held)).isGreaterThanOrEqualTo(0.95);
  }

  @Test
  void shortUnchangedHistoriesAreSeldomMarked() {
    for (Sort sort : List.of(Sort.NORMAL, Sort.SHARED, Sort.SKEWED)) {
      for (int runs : new int[] {2, 3, 4, 6, 10, 20}) {
        for (int cases : new int[] {1, 30}) {
          String what = sort + " " + cases + " cases of " + runs + " runs marked";
          // A few runs cannot show a long tail, and a doubling is to be seen at once all the same.
          assertThat(share(what, seed -> marksAny(replay(sort, seed, cases, runs, run -> 0))))
              .isLessThanOrEqualTo(sort == Sort.SKEWED ? 0.2 : 0.05);
        }
      }
    }
  }

  @Test
  void aCaseThatDoubledIsSeenInItsFirstRun() {
    // A doubling is 20 times a noise of 3.5%.
    Predicate<Integer> seen =
        seed ->
            replay(Sort.NORMAL, seed, 30, 6, run -> run < 5 ? 0 : 20).get(0).stream()
                .anyMatch(move -> move.at() == 5 && move.shape() == Shape.LONE_STEP);
    assertThat(share("seen at once", seen)).isGreaterThanOrEqualTo(0.95);
  }

  @Test
  void twoStepsAreBothFound() {
    IntToDoubleFunction shape = run -> run < 15 ? 0 : run < 35 ? 4 : 8;
    Predicate<Integer> found =
        seed -> areStepsNear(replay(Sort.NORMAL, seed, 30, 50, shape).get(0), 15, 35);
    assertThat(share("two steps", found)).isGreaterThanOrEqualTo(0.9);
  }

  @Test
  void aStepAndItsUndoingAreBothFound() {
    IntToDoubleFunction shape = run -> run >= 20 && run < 26 ? 4 : 0;
    Predicate<Integer> found =
        seed -> areStepsNear(replay(Sort.NORMAL, seed, 30, 50, shape).get(0), 20, 26);
    assertThat(share("undone", found)).isGreaterThanOrEqualTo(0.9);
  }

  @Test
  void aDriftIsNoStaircase() {
    List<IntToDoubleFunction> shapes =
        List.of(run -> run * 0.1, run -> run * 1.0, run -> Math.max(0, run - 25) * 0.5);
    for (IntToDoubleFunction shape : shapes) {
      List<List<Shape>> found =
          IntStream.range(0, SEEDS)
              .mapToObj(seed -> replay(Sort.NORMAL, seed, 30, 50, shape).get(0))
              .map(moves -> moves.stream().map(Move::shape).toList())
              .toList();
      assertThat(share("one drift", seed -> found.get(seed).equals(List.of(Shape.DRIFT))))
          .isGreaterThanOrEqualTo(0.85);
      assertThat(share("staircase", seed -> Collections.frequency(found.get(seed), Shape.STEP) > 1))
          .isLessThanOrEqualTo(0.05);
    }
  }
}
