package dev.bakeoff.kind.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.harness.Attempt.Length;
import dev.bakeoff.harness.Attempt.Way;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.worker.CallMetrics;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class CalibrationTest {
  private static final double SHORT = 0.01;
  private static final double CALL = 1e-6;
  private static final Calibration.Pilot STEADY = shape -> result(CALL);
  private static final TrialShape SHARPEST = shape(SHORT, 10_000, Way.BY_CPU_CLOCK);

  private boolean busy;

  @Test
  void steadyWorkGetsShortPinnedTrialsWithTheCountOfTheSlowest() {
    assertThat(find(STEADY, shape -> result(2 * CALL)))
        .isEqualTo(shape(SHORT, 5000, Way.BY_CPU_CLOCK));
  }

  @Test
  void rareWorkInOneContenderLengthensTheTrialsOfAll() {
    Calibration.Pilot collects =
        shape -> result(shape.length().seconds() > 0.05 ? 1.2 * CALL : CALL);
    for (boolean isBusy : List.of(false, true)) {
      busy = isBusy;
      assertThat(find(STEADY, collects).length().seconds()).isEqualTo(9 * SHORT);
      assertThat(find(collects, STEADY).length().seconds()).isEqualTo(9 * SHORT);
    }
  }

  @Test
  void whereNoShorterTrialAgreesEachIsALongRun() {
    assertThat(find(STEADY, shape -> result(shape.length().warm() ? CALL : 2 * CALL)))
        .isEqualTo(new TrialShape(new Length(1, 0, false), Way.FREE));
  }

  @Test
  void whatDoesNotComputeAloneOrChangesOnOneCpuIsNotPinned() {
    List<Calibration.Pilot> unpinnable =
        List.of(
            shape -> new Repeats.Result(result(CALL).outcome(), OptionalDouble.of(1), false),
            shape -> result(shape.pinned() ? CALL / 2 : CALL),
            shape ->
                shape.pinned()
                    ? new Repeats.Result(Outcome.failed("needs two"), OptionalDouble.of(1))
                    : result(CALL));
    for (Calibration.Pilot pilot : unpinnable) {
      assertThat(find(STEADY, pilot)).isEqualTo(shape(SHORT, 10_000, Way.FREE));
    }
  }

  @Test
  void oneSlowMomentOfTheMachineChangesNothing() {
    for (int slowRun = 1; slowRun <= 4; slowRun++) {
      AtomicInteger left = new AtomicInteger(slowRun);
      TrialShape found = find(shape -> result(left.decrementAndGet() == 0 ? 2 * CALL : CALL));
      assertThat(found.length().seconds()).isEqualTo(SHORT);
      assertThat(found.way()).isEqualTo(Way.BY_CPU_CLOCK);
    }
  }

  @Test
  void aPinnedLongRunStandsInForOneThatWasDisturbed() {
    Outcome crowded = result(5 * CALL).outcome().with(Fact.CROWDED, true);
    assertThat(
            find(
                shape ->
                    shape.way() == Way.FREE
                        ? new Repeats.Result(crowded, OptionalDouble.of(0.5))
                        : result(CALL)))
        .isEqualTo(SHARPEST);
  }

  @Test
  void whatAllocatesStartsWithLongerTrials() {
    Outcome allocating = result(CALL).outcome().withValues(Map.of(CallMetrics.ALLOCATED, 64.0));
    assertThat(find(shape -> new Repeats.Result(allocating, OptionalDouble.of(1), true)))
        .isEqualTo(shape(3 * SHORT, 30_000, Way.BY_CPU_CLOCK));
  }

  @Test
  void aLengthThatTheUserChoseIsKept() {
    Calibration.Pilot unlike = shape -> result(shape.length().warm() ? CALL : 2 * CALL);
    assertThat(new Calibration(List.of(unlike), Way.PINNED, 0.02, 1, false).find(false))
        .isEqualTo(shape(0.02, 10_000, Way.FREE));
  }

  @Test
  void rivalsShareACpuUnlessTheyClashOrMayHaveAClockOfTheirOwn() {
    Outcome usual = result(CALL).outcome();
    assertThat(SHARPEST.obstacleIn(List.of(usual, usual))).isEmpty();
    assertThat(shape(SHORT, 10_000, Way.FREE).obstacleIn(List.of(usual, usual))).isPresent();
    for (Outcome odd :
        List.of(
            Outcome.failed("address in use"),
            result(2 * CALL).outcome(),
            usual.withValues(Map.of(Metric.seconds("p99"), 1.0)))) {
      assertThat(SHARPEST.obstacleIn(List.of(usual, odd))).isPresent();
    }
  }

  private TrialShape find(Calibration.Pilot... pilots) {
    return new Calibration(List.of(pilots), Way.BY_CPU_CLOCK, SHORT, 1, busy).find(true);
  }

  private static TrialShape shape(double seconds, long calls, Way way) {
    return new TrialShape(new Length(seconds, calls, true), way);
  }

  private static Repeats.Result result(double seconds) {
    return new Repeats.Result(
        Outcome.measured(Map.of(CallMetrics.CALL_TIME, seconds)), OptionalDouble.of(1), true);
  }
}
