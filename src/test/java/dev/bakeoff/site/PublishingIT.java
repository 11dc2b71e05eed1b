package dev.bakeoff.site;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Which runs a site keeps, in which trend and in which order. */
class PublishingIT extends Cli {
  private static final String GIT = "git -c user.name=test -c user.email=test@localhost ";

  /**
   * The commits of the repository "repo" are tagged v1 to v4, and each is dated before the last.
   */
  @BeforeEach
  void makeRepository() throws Exception {
    Programs.require("git");
    shell(
            "git init -qb main repo && cd repo && for n in 1 2 3 4; do echo $n >n && git add n &&"
                + " GIT_COMMITTER_DATE=$((2030 - n))-01-01T00:00:00 "
                + GIT
                + "commit -qm $n && git tag v$n; done")
        .expect(0);
  }

  private Result in(String folder, String words) throws Exception {
    return shell("cd " + folder + " && " + BAKEOFF + " " + words);
  }

  private JsonNode listed() throws IOException {
    return JSON.readTree(read("site/site.json")).get("runs");
  }

  private String idOf(String journal) throws IOException {
    return JSON.readTree(lines(journal).get(0)).get("id").asText();
  }

  /** The journals in the order of their runs among the data of the trend's charts. */
  private List<String> inTrend(String... journals) throws Exception {
    String data = shell("cat site/studies/*.html").out().replaceFirst("(?s).*id=\"history\"", "");
    List<String> ids = new ArrayList<>();
    for (String journal : journals) {
      ids.add(idOf(journal));
    }
    assertThat(data).contains(ids);
    return ids.stream()
        .sorted(Comparator.comparingInt(data::indexOf))
        .map(id -> journals[ids.indexOf(id)])
        .toList();
  }

  private void measureBackwards() throws Exception {
    for (String tag : List.of("v4", "v1", "v3")) {
      shell("git -C repo checkout -q " + tag).expect(0);
      in("repo", "-r 1 --out ../" + tag + " true").expect(0);
    }
  }

  @Test
  void journalsTellTheOrderOfABackfillWhereThereIsNoRepository() throws Exception {
    measureBackwards();
    bakeoff("publish v4 v1 v3 --site site").expect(0);
    assertThat(inTrend("v4", "v1", "v3")).containsExactly("v1", "v3", "v4");
  }

  @Test
  void whatARepositoryToldOutlastsAShallowClone() throws Exception {
    measureBackwards();
    for (String journal : List.of("v1", "v3", "v4")) {
      write(journal, read(journal).replaceFirst("\"ancestors\":\\{[^}]*},", ""));
    }
    in("repo", "publish ../v4 ../v1 ../v3 --site ../site").expect(0);
    shell(
            "cd repo && git checkout -q main && "
                + GIT
                + "commit -q --allow-empty -m 5 && git clone -q --depth 1 file://$PWD ../shallow")
        .expect(0);
    in("shallow", "-r 1 --out ../v5 true").expect(0);
    assertThat(read("v5"))
        .contains(shell("git -C repo rev-parse --short=12 v4").out().strip() + '"');
    in("shallow", "publish ../v5 --site ../site").expect(0);
    assertThat(inTrend("v5", "v4", "v1", "v3")).containsExactly("v1", "v3", "v4", "v5");
  }

  @Test
  void revisionsShareATrendByTheirCommandsHoweverTheyWereWritten() throws Exception {
    write("repo/s.yaml", "parameters: {k: [2, 3]}\ncontenders:\n  head: \"head -n1 n; : '{k}'\"\n");
    String sweep = " -L k 1 \"head -n1 n; : '{k}'\"";
    in("repo", "-r 1 --out ../a --git-rev v1,v2" + sweep).expect(0);
    in("repo", "-r 1 --out ../b --git-rev $(git rev-parse v2)...main" + sweep).expect(0);
    in("repo", "study s.yaml -r 1 --out ../c --git-rev HEAD~1,. --filter k=3").expect(0);
    in("repo", "-r 1 --out ../d --git-rev v1,v2 'cat n'").expect(0);
    bakeoff("publish a b c d --site site").expect(0);
    List<String> newestFirst = listed().findValuesAsText("study");
    assertThat(newestFirst.subList(1, 4))
        .containsOnly(newestFirst.get(1))
        .doesNotContain(newestFirst.get(0));
    // The working tree had no changes.
    assertThat(listed().at("/1/commit").asText())
        .isEqualTo(shell("git -C repo rev-parse v4").out().strip());
  }

  @Test
  void aPoolOfRoundsReplacesItsPartOnABranchThatHasLostFiles() throws Exception {
    for (int shard = 1; shard <= 2; shard++) {
      bakeoff("-r 4 --shard-by rounds --shard " + shard + "/2 --out s" + shard, "true", ":")
          .expect(0);
    }
    bakeoff("report s2 --out part").expect(0);
    bakeoff("report s1 s2 --out whole").expect(0);
    bakeoff("-r 1 --out other", "echo").expect(0);
    String publish = "publish --branch pages --branch-folder site ";
    in("repo", publish + "../part ../other").expect(0);
    shell(
            "cd repo && git checkout -q pages && git rm -qr site/site.json site/assets &&"
                + (" echo damaged >site/runs/" + idOf("other") + "/index.html && ")
                + (GIT + "commit -qam damage && git checkout -q main"))
        .expect(0);

    assertThat(in("repo", publish + "../whole").expect(0).err()).contains("site.json was lost");
    assertThat(in("repo", publish + "../part").expect(0).out()).contains("Already");

    shell("git -C repo archive pages | tar -x").expect(0);
    assertThat(listed().findValuesAsText("id")).containsExactly(idOf("other"), idOf("whole"));
    assertThat(read("site/runs/" + idOf("part") + "/index.html")).contains(idOf("whole"));
    assertThat(read("site/runs/" + idOf("other") + "/index.html")).contains("echo");
    assertThat(read("site/assets/report.js")).isNotEmpty();
  }

  @Test
  void aGateThatIsGivenToPublishIsRecorded() throws Exception {
    bakeoff(
            "-r 3 --out j --extract '(?<x>\\d+)' --metric x::lower --primary x",
            "echo 10",
            "echo 20")
        .expect(0);
    bakeoff("publish j --site site --fail-if-worse 5%").expect(3);
    assertThat(listed().at("/0/gate/decision").asText()).isEqualTo("tripped");
    assertThat(bakeoff("publish j --site site").expect(0).out()).contains("Already");
    bakeoff("publish j --site site --fail-if-worse y=5%").expectRefusal("could compare nothing");
    bakeoff("publish j --site site --fail-if-worse 200%").expect(0);
    assertThat(listed().at("/0/gate/decision").asText()).isEqualTo("passed");
  }
}
