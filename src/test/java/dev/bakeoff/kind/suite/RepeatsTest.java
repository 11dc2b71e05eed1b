package dev.bakeoff.kind.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.harness.Attempt.Length;
import dev.bakeoff.harness.Attempt.Way;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

class RepeatsTest {
  private static final TrialShape PINNED = new TrialShape(new Length(0.01, 1, true), Way.PINNED);

  private final List<Integer> cpus = new ArrayList<>();
  private boolean busy = true;
  private long nanos;
  private final Repeats repeats =
      new Repeats(new Repeats.Machine(() -> busy, () -> () -> busy, () -> nanos));

  @Test
  void aDisturbedTrialIsDoneAgainOnTheNextCpuWhereItsRivalThenRuns() {
    assertThat(isCrowded(0.125, cpu -> cpu == 0 ? 0.5 : 1)).isFalse();
    assertThat(isCrowded(0.125, cpu -> 1)).isFalse();
    assertThat(cpus).containsExactly(0, 1, 1);
  }

  @Test
  void aSleepOnAQuietMachineCounts() {
    busy = false;
    assertThat(isCrowded(0.125, cpu -> 0.5)).isFalse();
    assertThat(cpus).hasSize(1);
  }

  @Test
  void aMachineThatIsNeverQuietCostsOneWait() {
    for (int trial = 0; trial < 100; trial++) {
      assertThat(isCrowded(0.125, cpu -> 0.5)).isTrue();
    }
    assertThat(cpus).hasSize(100 + 6 * 8);
  }

  @Test
  void aLongTrialIsOnlyMarked() {
    assertThat(isCrowded(1, cpu -> 0.5)).isTrue();
    assertThat(cpus).hasSize(1);
  }

  private boolean isCrowded(double seconds, IntToDoubleFunction shareOn) {
    return repeats
        .run(
            PINNED,
            cpu -> {
              cpus.add(cpu);
              nanos += (long) (seconds * 1e9);
              return new Repeats.Result(
                  Outcome.measured(Map.of()), OptionalDouble.of(shareOn.applyAsDouble(cpu)));
            })
        .outcome()
        .is(Fact.CROWDED);
  }
}
