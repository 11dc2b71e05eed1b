package dev.bakeoff.site;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Commit;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AncestryTest {
  private final List<PublishedRun> runs = new ArrayList<>();
  private final Map<String, List<String>> told = new HashMap<>();

  /** Runs these one after another. Each is a commit, revisions with commas between, or "none". */
  private void measure(String... ids) {
    Stream.of(ids).forEach(id -> measure(id, Map.of()));
  }

  private void measure(String id, Map<String, String> ancestors) {
    List<Commit> commits = Stream.of(id.split(",", -1)).map(Commit::parse).toList();
    runs.add(
        new PublishedRun(
            "run" + runs.size(),
            Instant.ofEpochSecond(runs.size()),
            id,
            "study",
            "study",
            0,
            List.of(),
            "wall_time",
            id.equals("none") ? null : commits.get(commits.size() - 1).text(),
            null,
            List.of(),
            "",
            0,
            commits.size() > 1 ? commits : List.of(),
            ancestors,
            List.of()));
  }

  private void line(String... oldestFirst) {
    for (int i = 1; i < oldestFirst.length; i++) {
      told.put(oldestFirst[i], List.of(oldestFirst[i - 1]));
    }
  }

  private List<String> order() {
    return new Ancestry(runs, told).oldestFirst(runs).stream().map(PublishedRun::title).toList();
  }

  @Test
  void runsStayInTheirOwnOrderWhereNothingIsKnown() {
    measure("c", "none", "a", "b");
    assertThat(order()).containsExactly("c", "none", "a", "b");
  }

  @Test
  void commitsThatWereMeasuredInAnyOrderFollowTheirHistory() {
    List<String> commits = IntStream.range(0, 200).mapToObj(i -> "c" + i).toList();
    line(commits.toArray(String[]::new));
    List<String> shuffled = new ArrayList<>(commits);
    Collections.shuffle(shuffled, new Random(1));
    measure(shuffled.toArray(String[]::new));
    assertThat(order()).isEqualTo(commits);
  }

  @Test
  void aJournalPlacesItsCommitAcrossThoseThatWereNotMeasured() {
    measure("e", Map.of("e", "d c b a"));
    measure("a", "c");
    assertThat(order()).containsExactly("a", "c", "e");
  }

  @Test
  void revisionsFormAChainByTheirBaselines() {
    measure("c,d", "a,b", "b,c");
    assertThat(order()).containsExactly("a,b", "b,c", "c,d");
  }

  @Test
  void aBaselineThatIsKnownToBeNewerStaysSo() {
    line("a", "b", "c");
    measure("c,b", "b,a");
    assertThat(order()).containsExactly("b,a", "c,b");
  }

  @Test
  void uncommittedChangesComeAfterTheirCommit() {
    line("a", "b");
    measure("b", "a with uncommitted changes", "a");
    assertThat(order()).containsExactly("a", "a with uncommitted changes", "b");
  }

  @Test
  void commitsThatARebaseLeftBehindKeepTheirPlace() {
    line("base", "old1", "old2");
    line("base", "new1", "new2");
    measure("old2", "old1", "new2", "new1", "base");
    assertThat(order()).containsExactly("base", "old1", "old2", "new1", "new2");
    Ancestry history = new Ancestry(runs, told);
    assertThat(history.isAncestor("base", "new2")).contains(true);
    assertThat(history.isAncestor("old1", "new2")).contains(false);
    assertThat(history.isAncestor("old1", "other")).isEmpty();
  }

  @Test
  void contradictionsLoseNoRun() {
    line("a", "b", "a");
    measure("a", "b", "x,y", "y,x");
    assertThat(order()).containsExactlyInAnyOrder("a", "b", "x,y", "y,x");
  }
}
