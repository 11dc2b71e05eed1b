package dev.bakeoff.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.process.ThreadTimes;
import org.junit.jupiter.api.Test;

/** The times are whole numbers, so that they can be compared exactly. */
class CpuUseTest {
  private static Slice slice(double time, double cpu, double queued, int sleeps, double others) {
    Slice slice = new Slice(1, time, time, Double.NaN);
    return slice.with(
        CpuUse.of(
            slice, new WorkerProcess.Counts(new ThreadTimes(cpu, queued), sleeps, cpu + others)));
  }

  @Test
  void theQueueingOfASliceThatComputesIsTakenOut() {
    Slice slice = slice(50, 20, 30, 1, 0);
    assertThat(slice.onlyComputed(0)).isTrue();
    assertThat(slice.unqueued().seconds()).isEqualTo(20);
  }

  @Test
  void queueingBeforeTheCallsBeganIsNoPartOfTheirTime() {
    assertThat(slice(20, 21, 30, 1, 0).unqueued().seconds()).isEqualTo(20);
  }

  @Test
  void aLongCollectionThatWasDisturbedIsStillPaidFor() {
    Slice sum = slice(20, 20, 0, 1, 0).plus(slice(800, 400, 400, 1, 0));
    assertThat(sum.onlyComputed(0)).isTrue();
    assertThat(sum.unqueued().secondsPerCall()).isEqualTo(210);
  }

  @Test
  void callsBetweenUntimedWorkGetTheirShareOfTheQueueing() {
    Slice slice = new Slice(1, 20, 80, Double.NaN);
    Slice shared =
        slice.with(
            CpuUse.sharedOut(slice, new WorkerProcess.Counts(new ThreadTimes(40, 40), 1, 40)));
    assertThat(shared.onlyComputed(0)).isTrue();
    assertThat(shared.unqueued().seconds()).isEqualTo(10);
  }

  @Test
  void aSleepIsNeverTakenOut() {
    Slice slice = slice(50, 1, 0, 2, 0);
    assertThat(slice.unqueued().seconds()).isEqualTo(50);
    assertThat(slice.onlyComputed(0)).isFalse();
  }

  @Test
  void queueingBehindItsOwnThreadsIsItsOwnTime() {
    Slice slice = slice(50, 20, 30, 1, 30);
    assertThat(slice.unqueued().seconds()).isEqualTo(50);
    assertThat(slice.onlyComputed(0)).isFalse();
  }

  @Test
  void queueingCannotBeSharedOutBetweenCallsAndUntimedWork() {
    Slice slice = new Slice(1, 10, 50, Double.NaN);
    CpuUse use = CpuUse.of(slice, new WorkerProcess.Counts(new ThreadTimes(30, 20), 1, 30));
    assertThat(slice.with(use).onlyComputed(0)).isFalse();
  }

  @Test
  void oneShortPauseInALongTrialLeavesTheRestPlain() {
    Slice pause = slice(20, 10, 0, 3, 5);
    assertThat(pause.onlyComputed(480)).isTrue();
    assertThat(pause.plus(pause).plus(pause).onlyComputed(480)).isFalse();
  }

  @Test
  void whereTheSystemTellsNothingNothingIsKnown() {
    Slice slice = slice(50, 0, 0, 0, 0);
    assertThat(slice.onlyComputed(0)).isFalse();
    assertThat(slice.use().cpuSeconds()).isNaN();
  }
}
