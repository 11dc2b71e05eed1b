package dev.bakeoff.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** Journals that are reported together show what each would show alone. */
class RivalJournalsIT extends Cli {
  private static String released(String name) throws IOException {
    return Files.readString(ROOT.resolve("src/test/resources/journals/0.1.0/" + name + ".jsonl"));
  }

  @Test
  void aFailureInAReleasedJournalShowsNoHiddenValue() throws Exception {
    write("a.jsonl", released("secrets"));
    write("b.jsonl", released("secrets"));
    bakeoff("report a.jsonl b.jsonl --export-html r.html --export-markdown r.md --summary r.json")
        .expect(1);
    assertThat(read("r.html") + read("r.md") + read("r.json"))
        .contains("exit code 1")
        .doesNotContain("x7kq", "k9zz", "blue-team");
  }

  @Test
  void aReleasedJournalPairsWithANewOneWhoseNamesAreMasked() throws Exception {
    write("old.jsonl", released("secrets"));
    bakeoff("-r 2 --out new.jsonl", "TEAM=blue-team true --auth me:pw4").expect(0);
    assertThat(
            bakeoff("report old.jsonl new.jsonl --filter auth --summary -")
                .first()
                .get("contenders")
                .findValuesAsText("status"))
        .containsExactly("ok", "ok");
  }

  @Test
  void valuesThatToldContendersApartStillTellTheCasesApart() throws Exception {
    bakeoff("-r 2 --out a.jsonl", "TEAM=blue MODE=fast true", "TEAM=blue MODE=slow true").expect(0);
    write("b.jsonl", read("a.jsonl"));
    assertThat(bakeoff("report a.jsonl b.jsonl").expect(0).text())
        .contains("TEAM=*** MODE=fast true", "TEAM=*** MODE=slow true");
  }

  @Test
  void releasedShardsAreSavedWithoutHiddenValues() throws Exception {
    for (String shard : new String[] {"shard-1", "shard-2"}) {
      write(
          shard + ".jsonl",
          released(shard)
              .replace("\"command_line\":[", "\"command_line\":[\"--env\",\"THING=k9zz\",")
              .replaceFirst("\"settings\":\\{", "$0\"--env\":\"THING=k9zz\","));
    }
    bakeoff("report shard-1.jsonl shard-2.jsonl --out all.jsonl").expect(0);
    assertThat(read("all.jsonl")).contains("THING=***").doesNotContain("k9zz");
  }
}
