package dev.bakeoff.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.engine.Turns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The slices are of 2 ms, and the worker only says how long its calls would have taken. */
class CallTimerTest {
  private static final List<String> ONE = List.of("a");
  private static final List<String> TWO = List.of("a", "b");

  /** Each batch as its operation and count, and each turn as a bar. */
  private final List<String> log = new ArrayList<>();

  private final Turns turns =
      new Turns() {
        @Override
        public boolean areSliced() {
          return true;
        }

        @Override
        public void await() {
          log.add("|");
        }

        @Override
        public void finish() {}
      };

  private CallTimer timer(Map<String, Double> secondsPerCall, double eachSeconds) {
    return new CallTimer(
        (operation, count) -> {
          log.add(operation + count);
          double seconds = count * secondsPerCall.get(operation);
          return new Slice(count, seconds, seconds + count * eachSeconds, count * 24.0);
        },
        0.002);
  }

  @Test
  void aSliceIsFilledWithCallsAndTheirEachWhichIsNotInTheMean() throws Exception {
    CallTimer timer = timer(Map.of("a", 1e-6), 3e-6);
    timer.warm(ONE, 0.005);
    log.clear();
    Slice sum = timer.measure(ONE, 0.04, Turns.WHOLE).get("a");
    assertThat(log).hasSize(20).containsOnly("a500");
    assertThat(sum.secondsPerCall()).isCloseTo(1e-6, within(1e-15));
    assertThat(sum.allocatedBytesPerCall()).isEqualTo(24);
  }

  @Test
  void operationsAlternateAndEachGrowsItsOwnBatchFourfoldAtMost() throws Exception {
    Map<String, Slice> sums = timer(Map.of("a", 1e-4, "b", 1e-3), 0).measure(TWO, 0.008, turns);
    assertThat(String.join("", log)).isEqualTo("|a1|b1|a4|b2|a16|b2|a20|b2");
    assertThat(sums.get("a").calls()).isEqualTo(41);
    assertThat(sums.get("b").secondsPerCall()).isCloseTo(1e-3, within(1e-12));
  }

  @Test
  void aCallLongerThanASliceSitsTurnsOut() throws Exception {
    Slice sum = timer(Map.of("a", 0.011), 0).measure(ONE, 0.04, turns).get("a");
    assertThat(sum.secondsPerCall()).isCloseTo(0.011, within(1e-12));
    assertThat(String.join("", log)).isEqualTo("|a1|||||a1||||||a1|||||a1|||");
  }

  @Test
  void aCollectionIsPaidForInTheMeanAndCostsNoTurn() throws Exception {
    CallTimer timer =
        new CallTimer(
            (operation, count) -> {
              log.add(operation + count);
              double seconds = count * 0.001 + (log.size() == 2 ? 0.05 : 0);
              return new Slice(count, seconds, seconds, Double.NaN);
            },
            0.002);
    Slice sum = timer.measure(ONE, 0.008, Turns.WHOLE).get("a");
    assertThat(log).containsExactly("a1", "a2", "a1", "a2");
    assertThat(sum.secondsPerCall()).isCloseTo(0.056 / 6, within(1e-12));
    assertThat(sum.allocatedBytesPerCall()).isNaN();
  }

  @Test
  void callsThatTakeNoTimeStillComeToAnEnd() throws Exception {
    CallTimer timer = timer(Map.of("a", 0.0), 0);
    timer.warm(ONE, 0.01);
    assertThat(timer.measure(ONE, 0.04, Turns.WHOLE).get("a").secondsPerCall()).isZero();
    assertThat(log).last().isEqualTo("a1000000000");
  }

  @Test
  void operationsWarmUpInTurnsUntilEachHasHadItsTime() throws Exception {
    assertThat(timer(Map.of("a", 0.125, "b", 0.25), 0).warm(TWO, 0.5)).isEqualTo(1.0);
    assertThat(log).containsExactly("a1", "b1", "a1", "b1", "a1", "a1");
  }

  @Test
  void noWarmUpRunsNothing() throws Exception {
    timer(Map.of("a", 0.001), 0).warm(ONE, 0);
    assertThat(log).isEmpty();
  }
}
