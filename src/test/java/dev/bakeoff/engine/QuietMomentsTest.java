package dev.bakeoff.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.signals.Interrupted;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.Test;

class QuietMomentsTest {
  private final List<Long> slicesBegun = new ArrayList<>();
  private long millis;
  private int ended;

  private QuietMoments machine(LongPredicate isCrowdedAt) {
    return new QuietMoments(
        () -> isCrowdedAt.test(millis), time -> millis += time.toMillis(), this::nanos);
  }

  private long nanos() {
    return millis * 1_000_000;
  }

  /** Has a hundred slices of a millisecond. */
  private Contender contender(boolean needsQuiet) {
    return (round, turns) -> {
      try {
        if (needsQuiet) {
          turns.needQuiet();
        }
        for (int i = 0; i < 100; i++) {
          turns.await();
          slicesBegun.add(millis++);
        }
        turns.finish();
        return Outcome.measured(Map.of(Metric.WALL_TIME, 0.1));
      } finally {
        ended++;
      }
    };
  }

  private List<SlicedRound.Result> round(QuietMoments quiet, boolean needsQuiet) {
    return new SlicedRound(List.of(contender(false), contender(needsQuiet)), 1, this::nanos, quiet)
        .run(Shuffler.LISTED);
  }

  @Test
  void trialsWhoseQueueingIsKnownDoNotWait() {
    List<SlicedRound.Result> results = round(machine(time -> true), false);
    assertThat(millis).isEqualTo(200);
    assertThat(results).noneMatch(result -> result.outcome().is(Fact.CROWDED));
  }

  @Test
  void oneTrialsNeedHoldsAllBackAndTheWaitIsShared() {
    List<SlicedRound.Result> results = round(machine(time -> time % 200 < 150), true);
    assertThat(slicesBegun).hasSize(200).allMatch(time -> time % 200 >= 150);
    assertThat(results).noneMatch(result -> result.outcome().is(Fact.CROWDED));
    assertThat(results).extracting(SlicedRound.Result::seconds).containsExactly(0.4, 0.4);
    assertThat(results.get(0).outcome().get(Fact.WAITED_FOR_QUIET)).contains(0.3);
  }

  @Test
  void aMachineThatIsNeverQuietCostsOneWaitAndMarksItsRounds() {
    QuietMoments quiet = machine(time -> true);
    for (int i = 0; i < 5; i++) {
      assertThat(round(quiet, true)).allMatch(result -> result.outcome().is(Fact.CROWDED));
    }
    assertThat(millis).isEqualTo(3000 + 5 * 200);
  }

  @Test
  void rareQuietMomentsDoNotStretchACaseWithoutBound() {
    QuietMoments quiet = machine(time -> time % 1000 > 1);
    for (int i = 0; i < 50; i++) {
      round(quiet, true);
    }
    assertThat(millis).isLessThanOrEqualTo(3000 + 9 * 50 * 200);
  }

  @Test
  void ctrlCDuringAWaitEndsEveryTrial() {
    QuietMoments quiet =
        new QuietMoments(
            () -> true,
            time -> {
              throw new Interrupted();
            },
            this::nanos);
    assertThatThrownBy(() -> round(quiet, true)).isInstanceOf(Interrupted.class);
    assertThat(ended).isEqualTo(2);
  }
}
