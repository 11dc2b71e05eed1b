package dev.bakeoff.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Run;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.testing.Scripted;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Like {@link ReplayTest}, for fields in which contenders may be dropped. */
@ParameterizedClass
@ValueSource(strings = {"gzip", "python-start"})
class DroppingReplayTest {
  private static final int SEEDS = 1000;

  /** The baseline stays for the sake of its ratios, so the best is another. */
  private static final int BEST = 1;

  /** Dropping starts as early as it can, and no margin shields a contender from it. */
  private static final StoppingRule RULE = new StoppingRule(3, 24, 6, Double.POSITIVE_INFINITY, 0);

  private final double[] timings;

  DroppingReplayTest(String name) throws IOException {
    timings = Timings.recorded(name);
  }

  private record Findings(boolean dropsBest, boolean hasWinner, boolean covers, double share) {}

  /**
   * @param ratio each contender's true time, by its place
   * @param noise how much noise each has of its own, as a multiple of the recording's, in either
   *     direction
   */
  private List<Findings> replay(int count, IntToDoubleFunction ratio, IntToDoubleFunction noise) {
    double typical = Math.exp(Arrays.stream(timings).map(Math::log).average().orElseThrow());
    return IntStream.rangeClosed(1, SEEDS)
        .parallel()
        .mapToObj(
            seed -> {
              SplittableRandom random = new SplittableRandom(seed).split();
              int[] next = {random.nextInt(timings.length)};
              List<IntToDoubleFunction> scripts =
                  IntStream.range(0, count)
                      .<IntToDoubleFunction>mapToObj(
                          id ->
                              round ->
                                  ratio.applyAsDouble(id)
                                      * timings[next[0]++ % timings.length]
                                      * Math.pow(
                                          timings[random.nextInt(timings.length)] / typical,
                                          noise.applyAsDouble(id)
                                              * (random.nextBoolean() ? 1 : -1)))
                      .toList();
              return findings(Scripted.run(RULE, seed, true, scripts), ratio);
            })
        .toList();
  }

  private static Findings findings(Run run, IntToDoubleFunction ratio) {
    CaseResult result = Analysis.of(run).cases().get(0);
    List<String> names = result.header().names();
    return new Findings(
        result.record().trials().stream()
            .anyMatch(trial -> trial.outcome().all(Fact.DROPPED).contains(BEST)),
        result.winner() != null,
        result.comparisons().stream()
            .allMatch(
                each ->
                    each.interval()
                        .contains(
                            ratio.applyAsDouble(names.indexOf(each.contender()))
                                / ratio.applyAsDouble(0))),
        result.record().trials().size() / (double) (names.size() * result.contenders().rounds()));
  }

  private double share(String what, List<Findings> runs, Predicate<Findings> event) {
    double share = runs.stream().filter(event).count() / (double) SEEDS;
    System.out.println(timings.length + " timings, " + what + ": " + share);
    return share;
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 24})
  void amongNearEqualsTheBestIsRarelyDroppedAndThereIsRarelyAWinner(int count) {
    List<Findings> runs = replay(count, id -> id == BEST ? 0.9999 : 1, id -> 0);
    assertThat(share("drops the best of " + count, runs, Findings::dropsBest))
        .isLessThanOrEqualTo(0.01);
    assertThat(share("a winner among " + count, runs, Findings::hasWinner))
        .isLessThanOrEqualTo(0.065);
  }

  /** The pooled spread understates this one's, which a few rounds do not always show. */
  @Test
  void aBestThatIsFarNoisierThanAllItsRivalsIsDroppedMoreOften() {
    List<Findings> runs = replay(24, id -> id == BEST ? 0.9999 : 1, id -> id == BEST ? 3 : 0);
    assertThat(share("drops a noisy best", runs, Findings::dropsBest)).isLessThanOrEqualTo(0.05);
  }

  @Test
  void steadyHopelessContendersDoNotMakeNoisyLeadersSeemSure() {
    List<Findings> runs =
        replay(24, id -> id == BEST ? 0.9999 : id < 4 ? 1 : 3, id -> id < 4 ? 5 : 0);
    assertThat(share("drops the best of 4 noisy", runs, Findings::dropsBest))
        .isLessThanOrEqualTo(0.01);
    assertThat(share("a winner among 4 noisy", runs, Findings::hasWinner))
        .isLessThanOrEqualTo(0.065);
  }

  @Test
  void aSpreadFieldTakesFarFewerTrialsAndItsIntervalsStillHold() {
    List<Findings> runs = replay(24, id -> id == 0 ? 1.1 : Math.pow(1.02, id - BEST), id -> 0);
    assertThat(share("drops the best of a spread", runs, Findings::dropsBest))
        .isLessThanOrEqualTo(0.01);
    assertThat(share("all cover", runs, Findings::covers)).isGreaterThanOrEqualTo(0.93);
    double used = runs.stream().mapToDouble(Findings::share).average().orElseThrow();
    System.out.println(timings.length + " timings, share of the trials: " + used);
    assertThat(used).isLessThan(0.5);
  }
}
