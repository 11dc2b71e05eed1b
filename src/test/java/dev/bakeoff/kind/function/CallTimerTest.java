package dev.bakeoff.kind.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.engine.Turns;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CallTimerTest {
  private final List<Long> batches = new ArrayList<>();

  private CallTimer timer(double secondsPerCall, double eachSeconds) {
    return new CallTimer(
        count -> {
          batches.add(count);
          return new FunctionWorker.Timed(
              count * secondsPerCall, count * (secondsPerCall + eachSeconds), count * 24.0);
        });
  }

  @Test
  void aSliceIsFilledWithCallsAndTheirEachWhichIsNotInTheMean() throws Exception {
    CallTimer timer = timer(1e-6, 3e-6);
    timer.warmInterpreter();
    batches.clear();
    CallTimer.Mean mean = timer.measure(0.04, Turns.WHOLE);
    assertThat(batches).hasSize(20).containsOnly(500L);
    assertThat(mean.seconds()).isCloseTo(1e-6, within(1e-15));
    assertThat(mean.allocatedBytes()).isEqualTo(24);
  }

  @Test
  void aCallLongerThanASliceSitsTurnsOut() throws Exception {
    assertThat(timer(0.011, 0).measure(0.04, Turns.WHOLE).seconds())
        .isCloseTo(0.011, within(1e-12));
    assertThat(batches).containsExactly(1L, 1L, 1L, 1L);
  }

  @Test
  void callsThatTakeNoTimeStillComeToAnEnd() throws Exception {
    CallTimer timer = timer(0, 0);
    timer.warmUp(0.01);
    assertThat(timer.measure(0.04, Turns.WHOLE).seconds()).isZero();
    assertThat(batches).allMatch(count -> count <= 1_000_000_000);
  }

  @Test
  void warmingOutlastsTheCompilerButNotOneThatNeverRests() throws Exception {
    // A batch is a millisecond here, so the first compiler works for 2 s.
    assertThat(timer(0.001, 0).warmUntilQuiet(() -> Math.min(batches.size(), 2000), Language.JAVA))
        .isTrue();
    assertThat(batches.size()).isBetween(2780, 3000);
    assertThat(timer(0.001, 0).warmUntilQuiet(batches::size, Language.JAVA)).isFalse();
  }
}
