package dev.bakeoff.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.EventCount;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Trial;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class UnequalEventsTest {
  private static ContenderResult contender(String name, int step, LongStream lengths) {
    EventCount count =
        lengths
            .mapToObj(each -> new EventCount(step, 1, each, (double) (each * each)))
            .reduce(EventCount::plus)
            .orElseThrow();
    Outcome outcome = Outcome.measured(Map.of()).with(Fact.EVENTS, List.of(count));
    return new ContenderResult(
        new ContenderHeader(name, "", Map.of()), List.of(new Trial(1, 0, 1, outcome)));
  }

  private static LongStream always(long events) {
    return LongStream.generate(() -> events).limit(100);
  }

  private static List<Caveat> found(ContenderResult... all) {
    return UnequalEvents.find(List.of(all)).toList();
  }

  @Test
  void theOneWithClearlyFewerEventsIsNamedOnce() {
    List<Caveat> found =
        found(
            contender("a", 0, always(10)),
            contender("b", 0, always(9)),
            contender("c", 0, always(10)));
    assertThat(found).extracting(Caveat::contender).containsExactly("b");
    assertThat(found.get(0).message())
        .contains("had 9.0 events on average, and those of a had 10.0");
  }

  @Test
  void aStubIsAnotherReplyAltogetherButAStreamOfBatchesIsNot() {
    assertThat(
            found(
                contender("a", 0, always(3)),
                contender("b", 0, always(2)),
                contender("c", 0, always(10))))
        .extracting(Caveat::code)
        .containsExactly("unequal_events", "unequal_replies");
  }

  @Test
  void aSmallGapOrAnotherRequestsStreamsAreNoReason() {
    assertThat(found(contender("a", 0, always(100)), contender("b", 0, always(97)))).isEmpty();
    assertThat(found(contender("a", 0, always(100)), contender("b", 1, always(5)))).isEmpty();
  }

  @Test
  void lengthsThatDifferByChanceAreAlike() {
    Random random = new Random(1);
    for (int streams = 1; streams < 500; streams++) {
      assertThat(
              found(
                  contender("a", 0, random.longs(streams, 1, 400)),
                  contender("b", 0, random.longs(streams, 1, 400))))
          .isEmpty();
    }
  }
}
