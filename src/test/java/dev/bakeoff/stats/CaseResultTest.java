package dev.bakeoff.stats;

import static dev.bakeoff.testing.Scripted.compare;
import static dev.bakeoff.testing.Scripted.exactly;
import static dev.bakeoff.testing.Scripted.times;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Metric;
import dev.bakeoff.testing.Scripted;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** Expected bounds are from SciPy 1.10's {@code stats.t.interval}. */
class CaseResultTest {
  private static final IntToDoubleFunction A = times(10.1, 9.8, 10.4, 10.0, 9.7, 10.9, 10.2, 9.9);
  private static final IntToDoubleFunction B =
      times(11.0, 11.3, 11.1, 12.4, 10.6, 11.9, 11.5, 10.8);

  private static void assertBounds(Interval interval, double low, double high) {
    assertThat(interval.low()).isCloseTo(low, within(1e-7));
    assertThat(interval.high()).isCloseTo(high, within(1e-7));
  }

  @Test
  void pairedIntervalsAgreeWithSciPy() {
    CaseResult result = compare(exactly(8), A, B);
    assertBounds(result.comparisons().get(0).interval(), 1.072403113753828, 1.1652950204796915);
    assertBounds(
        compare(exactly(8), A, B, B).comparisons().get(0).interval(),
        1.063687570923224,
        1.174843104841028);
    assertBounds(
        result.order().get(0).summary(Metric.WALL_TIME).get().interval(),
        9.80353159111102,
        10.44646840888898);
  }

  @Test
  void welchAgreesWithSciPy() {
    List<ContenderResult> both = compare(exactly(8), A, B).contenders().all();
    ContenderResult shorter =
        new ContenderResult(both.get(1).header(), both.get(1).trials().subList(0, 5));
    assertBounds(
        new Judge(0.045, 0.02, false, 1)
            .compare(both.get(0), shorter, Metric.WALL_TIME)
            .get()
            .interval(),
        1.03398747672614,
        1.198504827080813);
  }

  @Test
  void zerosAreComparedByDifference() {
    Comparison comparison =
        compare(exactly(5), times(0, 2, 1, 3, 0), times(4, 5, 7, 6, 3)).comparisons().get(0);
    assertThat(comparison.isRatio()).isFalse();
    assertBounds(comparison.interval(), 2.1205170329461374, 5.479482967053864);
    assertThat(compare(exactly(3), round -> 0, round -> 0).comparisons().get(0).verdict())
        .isEqualTo(Verdict.SAME);
  }

  @Test
  void twoRoundsDecideNothing() {
    Comparison comparison = compare(exactly(2), round -> 1, round -> 9).comparisons().get(0);
    assertThat(comparison.verdict()).isEqualTo(Verdict.UNDECIDED);
    assertThat(comparison.interval()).isNull();
  }

  @Test
  void theRoundsNeededDoSettleIt() {
    IntToDoubleFunction noisy = round -> Math.exp(0.03 + (round % 2 == 0 ? 0.1 : -0.1));
    long more = compare(exactly(10), round -> 1, noisy).comparisons().get(0).roundsNeeded();
    assertThat(more).isBetween(35L, 50L);
    assertThat(
            compare(exactly(10 + (int) more + 1), round -> 1, noisy).comparisons().get(0).verdict())
        .isEqualTo(Verdict.WORSE);
  }

  @Test
  void aHeavyTailForbidsAWinner() {
    CaseResult result = compare(exactly(100), round -> 1, round -> round % 20 == 10 ? 30 : 0.5);
    assertThat(result.comparisons().get(0).verdict()).isEqualTo(Verdict.BETTER);
    assertThat(result.winner()).isNull();
    assertThat(result.caveats())
        .extracting(caveat -> caveat.code() + " " + caveat.contender())
        .containsExactly("heavy_tail b");
  }

  @Test
  void driftNamesTheLeakerEvenIfItIsTheBaseline() {
    assertThat(compare(exactly(20), round -> 1 + 0.02 * round, round -> 2, round -> 3).caveats())
        .extracting(caveat -> caveat.code() + " " + caveat.contender())
        .containsExactly("drift a");
  }

  @Test
  void aSlowFirstRunIsPointedOut() {
    assertThat(compare(exactly(10), round -> round == 1 ? 0.5 : 0.1).caveats())
        .extracting(Caveat::code)
        .containsExactly("slow_first_run");
  }

  @Test
  void theGateTripsByTheIntervalOrWhenTheTimeIsUpByTheEstimate() {
    Analysis analysis = Analysis.of(Scripted.run(exactly(8), 1, true, List.of(A, B)));
    assertThat(
            DoubleStream.of(0.05, 0.10, 0.13, 0.20)
                .mapToObj(
                    limit ->
                        analysis
                            .gated(Gate.onPrimary(limit, false, false))
                            .gate()
                            .findings()
                            .get(0)
                            .ruling()))
        .containsExactly(
            RegressionGate.Ruling.TRIPPED,
            RegressionGate.Ruling.TRIPPED_BY_ESTIMATE,
            RegressionGate.Ruling.NOT_RULED_OUT,
            RegressionGate.Ruling.PASSED);
  }
}
