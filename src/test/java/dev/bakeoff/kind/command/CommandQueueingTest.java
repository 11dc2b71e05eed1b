package dev.bakeoff.kind.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class CommandQueueingTest {
  private static Outcome ran(double wall, double cpu) {
    return Outcome.measured(Map.of(Metric.WALL_TIME, wall, Metric.CPU_TIME, cpu));
  }

  private static double unqueued(Outcome outcome) {
    return outcome.get(Fact.UNQUEUED).orElseThrow().get("wall_time");
  }

  @Test
  void aWholeTrialLosesOnlyTheQueueingThatTheSystemCounted() {
    assertThat(unqueued(CommandQueueing.ofWholeTrial(ran(8, 4), OptionalDouble.of(3))))
        .isEqualTo(5);
    assertThat(CommandQueueing.ofWholeTrial(ran(8, 4), OptionalDouble.empty()).get(Fact.UNQUEUED))
        .isEmpty();
  }

  @Test
  void aSlicedTrialKeepsTheSlicesInWhichItWaited() {
    assertThat(unqueued(CommandQueueing.ofSlicedTrial(ran(8, 4).with(Fact.WAITING_SHARE, 0.125))))
        .isEqualTo(5);
  }

  @Test
  void aShortWaitThatNoLookCaughtIsKept() {
    assertThat(unqueued(CommandQueueing.ofSlicedTrial(ran(100, 97)))).isEqualTo(100);
  }

  @Test
  void aBusyMachineCostsNoRoundsOfCommandsThatSleepOrHaveMetricsOfTheirOwn() {
    assertThat(CommandQueueing.crowded(ran(0.1, 0.05)).is(Fact.CROWDED)).isTrue();
    assertThat(CommandQueueing.crowded(ran(0.1, 0.001)).is(Fact.CROWDED)).isFalse();
    Outcome own = ran(0.1, 0.05).withValues(Map.of(Metric.count("rows"), 3.0));
    assertThat(CommandQueueing.crowded(own).is(Fact.CROWDED)).isFalse();
  }
}
