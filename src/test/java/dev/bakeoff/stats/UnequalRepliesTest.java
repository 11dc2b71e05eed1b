package dev.bakeoff.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.ReplyCount;
import dev.bakeoff.model.ReplySort;
import dev.bakeoff.model.Trial;
import dev.bakeoff.text.Words;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnequalRepliesTest {
  private static ContenderResult server(String name, String replies) {
    List<ReplyCount> counts =
        replies.replace(';', '\n').lines().map(UnequalRepliesTest::count).toList();
    Outcome outcome = Outcome.measured(Map.of()).with(Fact.REPLIES, counts);
    return new ContenderResult(
        new ContenderHeader(name, "", Map.of()), List.of(new Trial(1, 0, 1, outcome)));
  }

  private static ReplyCount count(String text) {
    String[] words = text.split(" ");
    return new ReplyCount(
        new ReplyCount.Group(Integer.parseInt(words[0]), Words.parse(ReplySort.class, words[1])),
        Words.parse(ReplySort.class, words[2]),
        Long.parseLong(words[3]));
  }

  /** Each count is a step, the recorded sort, the sort that came, and how many did. */
  @ParameterizedTest
  @CsvSource({
    "0 full full 3, 0 full redirect 3, b",
    "0 full not_modified 900, 0 full full 100, a",
    "0 full redirect 50, 0 full refusal 50, ab",
    "0 full full 900;0 full refusal 100, 0 full full 600;0 full refusal 400, b",
    "0 full full 990;1 full full 10, 0 full full 990;1 full redirect 10, b",
    "0 full full 90;0 refusal refusal 10, 0 full full 90;0 refusal full 10, a",
    // Both redirect; random ids miss by chance; one got further through a log; one stray line.
    "0 full redirect 50, 0 full redirect 500, ''",
    "0 full full 18;0 full refusal 2, 0 full full 28;0 full refusal 12, ''",
    "0 full full 500;0 refusal refusal 5, 0 full full 600;0 refusal refusal 900, ''",
    "0 full full 9000;0 refusal refusal 1, 0 full full 9000;0 refusal full 1, ''",
    "'', 0 full redirect 50, ''"
  })
  void onlyWhoeverDidLessForLikeRequestsIsNamed(String a, String b, String named) {
    List<Caveat> found = UnequalReplies.find(List.of(server("a", a), server("b", b)), "throughput");
    assertThat(String.join("", found.stream().map(Caveat::contender).toList())).isEqualTo(named);
  }

  @Test
  void successesAreAlikeUnlessTheyLeaveThePageOut() {
    assertThat(List.of(ReplySort.of(201, "POST"), ReplySort.of(204, "DELETE")))
        .containsOnly(ReplySort.FULL);
    assertThat(List.of(ReplySort.of(204, "GET"), ReplySort.of(206, "GET")))
        .doesNotContain(ReplySort.FULL);
  }
}
