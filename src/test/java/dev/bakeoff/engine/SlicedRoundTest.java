package dev.bakeoff.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SlicedRoundTest {
  private final List<String> events = new ArrayList<>();
  private long now;

  /**
   * Starts, works for some slices of one tick each, and ends; it throws {@code trouble} in its last
   * slice.
   */
  private Contender contender(String name, int slices, RuntimeException trouble) {
    return (round, turns) -> {
      events.add("start " + name);
      try {
        for (int i = 1; i <= slices; i++) {
          turns.await();
          events.add(name);
          now++;
        }
        if (trouble != null) {
          throw trouble;
        }
        turns.finish();
        return Outcome.measured(Map.of(Metric.WALL_TIME, (double) slices));
      } finally {
        events.add("end " + name);
      }
    };
  }

  private List<SlicedRound.Result> run(Shuffler shuffler, Contender... contenders) {
    QuietMoments always = new QuietMoments(() -> false, time -> {}, () -> now);
    return new SlicedRound(List.of(contenders), 1, () -> now * 1_000_000_000, always).run(shuffler);
  }

  private static int slices(SlicedRound.Result result) {
    return result.outcome().get(Fact.SLICES).orElseThrow();
  }

  @Test
  void allStartBeforeAnySliceAndEndAfterTheLast() {
    List<SlicedRound.Result> results =
        run(Shuffler.LISTED, contender("a", 1, null), contender("b", 3, null));
    assertThat(events).containsExactly("start a", "start b", "a", "b", "b", "b", "end a", "end b");
    assertThat(results).extracting(SlicedRound.Result::seconds).containsExactly(1.0, 3.0);
    assertThat(results).extracting(SlicedRoundTest::slices).containsExactly(1, 3);
  }

  @Test
  void turnsAreShuffledButNobodyGetsAhead() {
    run(Shuffler.forRound(1, 0, 1), contender("a", 100, null), contender("b", 100, null));
    List<String> pairs =
        IntStream.range(1, 101).mapToObj(i -> events.get(2 * i) + events.get(2 * i + 1)).toList();
    assertThat(pairs).containsOnly("ab", "ba");
    assertThat(Collections.frequency(pairs, "ab")).isBetween(35, 65);
    assertThat(events).endsWith("end a", "end b");
  }

  @Test
  void aContenderThatFailsMidwayLeavesTheOthersWhole() {
    Contender failing =
        (round, turns) -> {
          turns.await();
          return Outcome.failed("broke");
        };
    assertThat(run(Shuffler.LISTED, failing, contender("b", 5, null)))
        .extracting(result -> result.outcome().status() + " " + slices(result))
        .containsExactly("FAILED 1", "OK 5");
  }

  @Test
  void whenOneThrowsTheOthersCleanUpFirst() {
    BadInput full = new BadInput("the disk is full");
    assertThatThrownBy(
            () ->
                run(
                    Shuffler.LISTED,
                    contender("a", 50, null),
                    contender("b", 2, full),
                    contender("c", 1, null)))
        .isSameAs(full);
    assertThat(events).endsWith("b", "end b", "end a", "end c");
  }
}
