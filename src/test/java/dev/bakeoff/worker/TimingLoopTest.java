package dev.bakeoff.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The loop runs on a scripted clock, which only the operations move. */
class TimingLoopTest {
  private static final long MILLISECOND = 1_000_000;

  private final List<String> batches = new ArrayList<>();
  private long now;

  private TimingLoop.Operation taking(String label, long nanosEach) {
    return times -> {
      batches.add(label + times);
      now += times * nanosEach;
    };
  }

  private TimingLoop loop(Map<String, TimingLoop.Operation> operations) {
    return new TimingLoop(operations, () -> now);
  }

  @Test
  void batchesDoubleUntilOneTakesAMillisecond() throws Exception {
    TimingLoop.Timing timing = loop(Map.of("a", taking("a", 300_000))).time("a", 0.004);
    assertThat(batches).containsExactly("a1", "a2", "a4", "a4", "a4");
    assertThat(timing.repetitions()).isEqualTo(15);
    assertThat(timing.secondsEach()).isCloseTo(0.0003, within(1e-12));
  }

  @Test
  void anOperationRunsOnceEvenInAnEmptyWindow() throws Exception {
    assertThat(loop(Map.of("a", taking("a", 2000 * MILLISECOND))).time("a", 0).secondsEach())
        .isEqualTo(2.0);
  }

  @Test
  void operationsWarmUpInTurnsUntilEachHasHadItsTime() throws Exception {
    loop(Map.of(
            "a", taking("a", 125 * MILLISECOND),
            "b", taking("b", 250 * MILLISECOND),
            "c", taking("c", MILLISECOND)))
        .warmUp(List.of("a", "b"), 0.5);
    assertThat(batches).containsExactly("a1", "b1", "a1", "b1", "a1", "a1");
  }

  @Test
  void aWarmUpEndsSoonAfterTheCompilerHasGoneQuiet() throws Exception {
    loop(Map.of("a", taking("a", MILLISECOND)))
        .warmUntilQuiet(List.of("a"), () -> Math.min(now / MILLISECOND, 3000));
    assertThat(now / MILLISECOND).isEqualTo(3800);
  }

  @Test
  void aCompilerThatNeverRestsIsNotAwaitedForEver() throws Exception {
    loop(Map.of("a", taking("a", MILLISECOND))).warmUntilQuiet(List.of("a"), () -> now);
    assertThat(now / MILLISECOND).isBetween(10_000L, 10_100L);
  }

  @Test
  void noWarmUpRunsNothing() throws Exception {
    loop(Map.of("a", taking("a", MILLISECOND))).warmUp(List.of("a"), 0);
    assertThat(batches).isEmpty();
  }

  @Test
  void allocationIsCountedForEachRepetition() throws Exception {
    TimingLoop.Operation allocate =
        times -> {
          for (long i = 0; i < times; i++) {
            Blackhole.consume(new byte[1_000_000]);
            now += MILLISECOND;
          }
        };
    assertThat(loop(Map.of("a", allocate)).time("a", 0.02).allocatedBytesEach())
        .isCloseTo(1e6, within(5e4));
  }
}
