package dev.bakeoff.stats;

import static dev.bakeoff.testing.Suites.steady;
import static dev.bakeoff.testing.Suites.taking;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.model.Run;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.testing.Suites;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedRoundsTest {
  private static final int REPLAYS = 1000;

  private static Comparison meanOf(Run run) {
    return Overview.of(Analysis.of(run)).means().get(0).ratio();
  }

  @Test
  void benchmarksThatMoveTogetherAreNoSurerThanOne() {
    Suites suite = new Suites("old", "new");
    for (int i = 0; i < 10; i++) {
      suite.benchmark("b" + i, 5, steady(1), round -> taking(Math.exp((round - 3) / 100.0)));
    }

    // The error is 0.01 / sqrt(2), with 4 degrees of freedom, for which t at 0.0225 is 2.88029.
    assertThat(Math.log(meanOf(suite.run(0)).interval().high()))
        .isCloseTo(2.88029 * 0.01 / Math.sqrt(2), within(1e-5));
  }

  @Test
  void identicalBuildsCountAsARatioOfOne() {
    Suites suite = new Suites("old", "new").identical("a").benchmark("b", 5, steady(1), steady(4));

    assertThat(meanOf(suite.run(0)).estimate()).isCloseTo(2, within(1e-9));
  }

  /** Each of 20 benchmarks has noise of 2% of its own, and stops after 10, 20 or 40 rounds. */
  @ParameterizedTest
  @CsvSource({"0, 930, 980", "0.02, 0, 600"})
  void theIntervalHoldsHoweverMuchTheRoundsShare(double shared, int leastPooled, int mostPooled) {
    Random random = new Random(1);
    int covered = 0;
    int coveredIfPooled = 0;
    for (int replay = 0; replay < REPLAYS; replay++) {
      double[] ofRound = random.doubles(41).map(unused -> shared * random.nextGaussian()).toArray();
      Suites suite = new Suites("old", "new");
      for (int i = 0; i < 20; i++) {
        suite.benchmark(
            "b" + i,
            10 << (i % 3),
            steady(1),
            round -> taking(Math.exp(ofRound[round] + 0.02 * random.nextGaussian())));
      }
      Run run = suite.run(0);
      StudyHeader independent =
          new StudyHeader("run", null, "call_time", 0.05, 0, run.study().cases());
      covered += meanOf(run).interval().contains(1) ? 1 : 0;
      coveredIfPooled +=
          meanOf(new Run(independent, run.provenance(), run.cases())).interval().contains(1)
              ? 1
              : 0;
    }

    System.out.println(
        "shared " + shared + ": " + covered + " hold, and " + coveredIfPooled + " if pooled");
    assertThat(covered).isBetween(935, 985);
    assertThat(coveredIfPooled).isBetween(leastPooled, mostPooled);
  }
}
