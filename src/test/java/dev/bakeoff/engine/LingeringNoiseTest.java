package dev.bakeoff.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.stats.Analysis;
import dev.bakeoff.testing.Scripted;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * A reversed round begins with the contender that ended the one before, so one burst can hit it in
 * both. That matters most if half of a trial's noise lingers into the next trial.
 */
class LingeringNoiseTest {
  private static final int SEEDS = 4000;

  private static boolean namesAWinner(int seed) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    double[] noise = {0};
    IntToDoubleFunction time =
        round -> Math.exp(noise[0] = noise[0] / 2 + 0.1 * random.nextGaussian());
    return Analysis.of(Scripted.run(Scripted.exactly(20), seed, true, List.of(time, time)))
            .cases()
            .get(0)
            .winner()
        != null;
  }

  @Test
  void equalContendersStillRarelyGetAWinner() {
    double share =
        IntStream.rangeClosed(1, SEEDS).parallel().filter(LingeringNoiseTest::namesAWinner).count()
            / (double) SEEDS;
    System.out.println("a winner under lingering noise: " + share);
    assertThat(share).isLessThanOrEqualTo(0.065);
  }
}
