package dev.bakeoff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Run;
import dev.bakeoff.testing.Runs;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RunNameTest {
  private static final int COLUMNS = 52;
  private static final String LONG = "convert --input=/usr/share/data/input.csv --keep --level ";

  private static RunName typed(String... words) {
    return named(null, null, words);
  }

  private static RunName named(String title, String folder, String... words) {
    Run run = Runs.ofCommands().contender("old", 1).contender("new", 1).run();
    return RunName.of(
        new Run(run.study().titled(title), run.provenance().askedBy(List.of(words)), run.cases()),
        folder,
        COLUMNS);
  }

  private static List<String> listed(RunName... names) {
    assertThat(names).allMatch(each -> each.head().length() <= COLUMNS);
    return Stream.of(names)
        .map(each -> (each.head() + "  " + each.tailAmong(List.of(names), COLUMNS)).strip())
        .toList();
  }

  @Test
  void aRunGoesByItsCommandsWhateverTheirNamesAndWhereverItsResultsWent() {
    assertThat(
            listed(
                typed("-n", "old", "-n", "new", "a", "b c", "--out", "j"),
                typed("-n", "old", "-n", "new", "a", "b c", "--export-html", "x.html"),
                named("Sorting", null, "sort"),
                typed()))
        .containsExactly(
            "a 'b c'  -n old -n new", "a 'b c'  -n old -n new", "Sorting", "old or new");
  }

  @Test
  void runsThatLookAlikeShowWhereTheyDiffer() {
    List<String> rows =
        listed(
            typed("-r", "3", LONG + 1, LONG + 2),
            typed("-r", "3", LONG + 1, LONG + 2, "-w", "1"),
            named(null, "/other", "-r", "3", LONG + 1, LONG + 2),
            typed("-r", "3", LONG + 1, LONG + 3),
            typed(LONG.replace("input.csv", "a.csv") + 1, LONG.replace("input.csv", "a.csv") + 3),
            named("Build", null, "make", "--git-rev", "v1,v2"),
            named("Build", null, "make", "--git-rev", "v1,v3"),
            typed("-r", "3", LONG + 1, LONG + 2, "--shard", "1/2", "--shard-by", "rounds"));
    assertThat(rows).doesNotHaveDuplicates();
    assertThat(rows.get(1)).endsWith("2'  -w 1");
    assertThat(rows.get(2)).endsWith("2'  in /other");
    assertThat(rows.get(4)).contains("/a");
    assertThat(rows.get(6)).isEqualTo("Build  --git-rev v1,v3");
    assertThat(rows.get(7)).endsWith("2'  --shard 1/2 --shard-by rounds");
  }
}
