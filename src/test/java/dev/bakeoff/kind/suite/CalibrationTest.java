package dev.bakeoff.kind.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.harness.Attempt.Length;
import dev.bakeoff.model.Fact;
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
  private static final Calibration.Pilot STEADY = shape -> result(CALL, 1);

  @Test
  void steadyWorkGetsShortPinnedTrialsWithTheCountOfTheSlowest() {
    assertThat(find(STEADY, shape -> result(2 * CALL, 1)))
        .isEqualTo(new TrialShape(new Length(SHORT, 5000, true), true));
  }

  @Test
  void rareWorkInOneContenderLengthensTheTrialsOfAll() {
    Calibration.Pilot collects =
        shape -> result(shape.length().seconds() > 0.1 ? 2 * CALL : CALL, 1);
    assertThat(find(STEADY, collects).length().seconds()).isEqualTo(16 * SHORT);
    assertThat(find(collects, STEADY).length().seconds()).isEqualTo(16 * SHORT);
  }

  @Test
  void whereNoShorterTrialAgreesEachIsALongRun() {
    assertThat(find(STEADY, shape -> result(shape.length().warm() ? CALL : 2 * CALL, 1)))
        .isEqualTo(new TrialShape(new Length(1, 500_000, false), false));
  }

  @Test
  void whatWorksInParallelWaitsOrNeedsSeveralCpusIsNotPinned() {
    List<Calibration.Pilot> unpinnable =
        List.of(
            shape -> result(CALL, shape.pinned() ? 1 : 1.9),
            shape -> result(shape.pinned() ? CALL / 2 : CALL, 1),
            shape -> result(CALL, 0.5),
            shape ->
                shape.pinned()
                    ? new Repeats.Result(Outcome.failed("needs two"), OptionalDouble.of(1))
                    : result(CALL, 1));
    for (Calibration.Pilot pilot : unpinnable) {
      assertThat(find(STEADY, pilot))
          .isEqualTo(new TrialShape(new Length(SHORT, 10_000, true), false));
    }
  }

  @Test
  void oneSlowMomentOfTheMachineLengthensNothing() {
    for (int slowRun = 1; slowRun <= 2; slowRun++) {
      AtomicInteger left = new AtomicInteger(slowRun);
      TrialShape found = find(shape -> result(left.decrementAndGet() == 0 ? 1.5 * CALL : CALL, 1));
      assertThat(found.length().seconds()).isEqualTo(SHORT);
      assertThat(found.pinned()).isTrue();
    }
  }

  @Test
  void aDisturbedLongRunStillShowsRareWork() {
    assertThat(find(halfQueuedLongRun(2 * CALL)).length().seconds()).isEqualTo(SHORT);
    assertThat(find(halfQueuedLongRun(3 * CALL)).length().seconds()).isEqualTo(1);
  }

  @Test
  void aLengthThatTheUserChoseIsKept() {
    Calibration.Pilot unlike = shape -> result(shape.length().warm() ? CALL : 2 * CALL, 1);
    assertThat(new Calibration(List.of(unlike), true, 1).lasting(0.02))
        .isEqualTo(new TrialShape(new Length(0.02, 10_000, true), false));
  }

  private static Calibration.Pilot halfQueuedLongRun(double seconds) {
    Outcome crowded = result(seconds, 0.5).outcome().with(Fact.CROWDED, true);
    return shape ->
        shape.length().warm()
            ? result(CALL, 1)
            : new Repeats.Result(crowded, OptionalDouble.of(0.5));
  }

  private static TrialShape find(Calibration.Pilot... pilots) {
    return new Calibration(List.of(pilots), true, 1).lastingAtLeast(SHORT);
  }

  private static Repeats.Result result(double seconds, double cpuShare) {
    return new Repeats.Result(
        Outcome.measured(Map.of(CallMetrics.CALL_TIME, seconds)), OptionalDouble.of(cpuShare));
  }
}
