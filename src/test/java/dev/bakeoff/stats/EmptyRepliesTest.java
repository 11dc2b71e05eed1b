package dev.bakeoff.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.ReplyCount;
import dev.bakeoff.model.ReplySort;
import dev.bakeoff.model.Trial;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Simulated caches, which get nine reads to each write of 100,000 keys. */
class EmptyRepliesTest {
  private static final int KEYS = 100_000;
  private static final ReplyCount.Group READS = new ReplyCount.Group(0, ReplySort.FULL);

  /** It keeps only the keys below {@code room}. */
  private static ContenderResult cache(
      String name, int warmup, int requests, int room, boolean skewed) {
    SplittableRandom random = new SplittableRandom(1);
    BitSet stored = new BitSet();
    List<Trial> trials = new ArrayList<>();
    for (int round = 1; round <= 6; round++) {
      long hits = 0;
      long misses = 0;
      for (int i = -warmup; i < requests; i++) {
        int key = skewed ? (int) Math.pow(KEYS, random.nextDouble()) : random.nextInt(KEYS);
        if (random.nextInt(10) == 0) {
          stored.set(key, key < room);
        } else if (i >= 0) {
          hits += stored.get(key) ? 1 : 0;
          misses += stored.get(key) ? 0 : 1;
        }
      }
      Outcome outcome =
          Outcome.measured(
                  Map.of(
                      Metric.REQUESTS,
                      (double) requests,
                      EmptyReplies.RATE,
                      misses / (double) requests))
              .with(Fact.WARMUP_REQUESTS, (long) warmup)
              .with(
                  Fact.REPLIES,
                  List.of(
                      new ReplyCount(READS, ReplySort.FULL, hits),
                      new ReplyCount(READS, ReplySort.EMPTY, misses)));
      trials.add(new Trial(round, 0, 1, outcome));
    }
    return new ContenderResult(new ContenderHeader(name, "", Map.of()), trials);
  }

  @ParameterizedTest
  @CsvSource({
    // It is only slower, also when -n leaves the warm-up as the one difference.
    "10000, 40000, 100000, false, ''",
    "2000, 8000, 100000, true, ''",
    "1000, 100000, 100000, false, ''",
    // It keeps less, whether that makes it faster or not.
    "30000, 120000, 1000, true, b",
    "24000, 96000, 1000, true, b",
    "10000, 40000, 0, true, b"
  })
  void missesThatBeingSlowerCannotExplainAreUnequal(
      int warmup, int requests, int room, boolean skewed, String named) {
    List<Caveat> found =
        UnequalReplies.find(
            List.of(
                cache("a", 25_000, 100_000, KEYS, skewed),
                cache("b", warmup, requests, room, skewed)),
            "throughput");
    assertThat(String.join("", found.stream().map(Caveat::contender).toList())).isEqualTo(named);
  }

  @Test
  void itIsSaidWhenNobodyHasTheKeys() {
    ContenderResult empty = cache("a", 0, 1000, 0, true);
    assertThat(EmptyReplies.everywhere(List.of(empty, empty))).isPresent();
    assertThat(EmptyReplies.everywhere(List.of(empty, cache("b", 0, 1000, KEYS, true)))).isEmpty();
  }
}
