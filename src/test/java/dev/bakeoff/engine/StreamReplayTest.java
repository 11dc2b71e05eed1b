package dev.bakeoff.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Gate;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Verdict;
import dev.bakeoff.testing.Scripted;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Replays two equal servers that stream. The noise of the first event is independent of that of the
 * end, which gives chance the most room.
 */
class StreamReplayTest {
  private static final int SEEDS = 1000;

  /** Six to about fifteen rounds, with a margin too small to hide a false difference. */
  private static final StoppingRule RULE = new StoppingRule(6, Integer.MAX_VALUE, 6, 15, 0.001);

  private static List<Analysis> replay(StoppingRule rule) {
    return IntStream.rangeClosed(1, SEEDS)
        .parallel()
        .mapToObj(
            seed -> {
              Random random = new Random(seed);
              return Analysis.of(
                  Scripted.streams(rule, seed, 2, () -> Math.exp(0.1 * random.nextGaussian())));
            })
        .toList();
  }

  @Test
  void chanceRarelyFindsADifferenceInEitherMetric() {
    List<CaseResult> results = replay(RULE).stream().map(each -> each.cases().get(0)).toList();
    assertThat(results).allMatch(result -> result.deciding().size() == 2);
    long differing =
        results.stream()
            .filter(
                result ->
                    result.comparisons().stream()
                        .anyMatch(
                            each ->
                                each.verdict() == Verdict.BETTER
                                    || each.verdict() == Verdict.WORSE))
            .count();
    System.out.println("equal streams: " + differing + " differ");
    assertThat((double) differing / SEEDS).isLessThanOrEqualTo(0.065);
  }

  /** A winner must also be surely no worse, which only a margin near the noise lets it be. */
  @Test
  void chanceRarelyNamesAWinner() {
    long winners =
        replay(new StoppingRule(6, Integer.MAX_VALUE, 6, 15, 0.1)).stream()
            .filter(each -> each.cases().get(0).winner() != null)
            .count();
    System.out.println("equal streams: " + winners + " have a winner");
    assertThat((double) winners / SEEDS).isLessThanOrEqualTo(0.05);
  }

  /** At a limit of zero, only the error level stands between chance and a trip. */
  @Test
  void chanceRarelyTripsAGateOnBoth() {
    Gate gate = Gate.onPrimary(0, false, false);
    long trips =
        replay(RULE.gated(gate)).stream().filter(each -> each.gated(gate).gate().tripped()).count();
    System.out.println("equal streams: " + trips + " trip the gate");
    assertThat((double) trips / SEEDS).isLessThanOrEqualTo(0.05);
  }
}
