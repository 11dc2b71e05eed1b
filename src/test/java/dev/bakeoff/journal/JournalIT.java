package dev.bakeoff.journal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import java.io.Writer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Journals: Ctrl-C, resuming, and reporting again. */
class JournalIT extends Cli {
  private static final String HANGS_IN_ROUND_5 =
      "[ $HYPERFINE_ITERATION != 4 ] || [ -e pids ] || { sleep 60 & echo $! >pids; wait; }";

  @Test
  void ctrlCKillsTheTrialAndReportsCompleteRounds() throws Exception {
    Running running = start("-r 9 --summary - -c 'touch cleaned'", HANGS_IN_ROUND_5, "true");
    await("round 5", () -> !lines("pids").isEmpty());
    JsonNode result = running.signal("INT").expect(130).first();
    assertThat(each(result, "trials")).containsExactly("4", "4");
    assertThat(alive("pids")).isEmpty();
    assertThat(dir.resolve("cleaned")).exists();
  }

  @Test
  void aKilledRunResumesPastATornLine() throws Exception {
    String flags = "-r 9 --out j --summary - ";
    Running running = start(flags, "true", HANGS_IN_ROUND_5);
    await("round 5", () -> !lines("pids").isEmpty());
    running.signal("KILL");
    shell("kill $(cat pids)");
    String whole = read("j");
    write("j", whole + "{\"type\":\"trial\",\"ca");
    bakeoff(flags, "true", HANGS_IN_ROUND_5).expectRefusal("already exists");
    bakeoff(flags + "--resume -w 1", "true", HANGS_IN_ROUND_5)
        .expectRefusal("--warmup was not given and is now 1");
    assertThat(
            each(bakeoff(flags + "--resume", "true", HANGS_IN_ROUND_5).expect(0).first(), "trials"))
        .containsExactly("9", "9");
    assertThat(read("j")).startsWith(whole).hasLineCount(1 + 18 + 1);
  }

  @Test
  void reportReproducesTheLatestRun() throws Exception {
    Result live =
        bakeoff("-r 4 -u second --summary s1 --export-json j1 true false 'sleep 0.01'").expect(1);
    environment.put("BAKEOFF_JAVA_OPTS", "-Duser.language=de -Duser.country=DE");
    assertThat(bakeoff("report --summary s2 --export-json j2").expect(1).out())
        .isEqualTo(live.out());
    assertThat(read("s2") + read("j2")).isEqualTo(read("s1") + read("j1"));
  }

  @Test
  void secretsAreNeverWritten() throws Exception {
    Result result =
        bakeoff(
                "-r 1 --out j --summary s --env DB_PASSWORD=hunter2",
                "echo http://me:hunter2@localhost/ >&2; false",
                "echo 'Authorization: Bearer hunter2'")
            .expect(1);
    assertThat(result.text() + read("j") + read("s")).doesNotContain("hunter2").contains("me:***@");
  }

  @Test
  void aFormat1JournalStillOpens() throws Exception {
    JsonNode result =
        bakeoff("report --summary -", ROOT + "/src/test/resources/journals/format-1-run.jsonl")
            .expect(1)
            .first();
    assertThat(each(result, "status")).containsExactly("ok", "ok", "failed");
    assertThat(result.get("winner").asText()).isEqualTo("sleep 0.01");
  }

  @Test
  void aDamagedJournalNamesItsLine() throws Exception {
    List<String> lines =
        new ArrayList<>(
            Files.readAllLines(ROOT.resolve("src/test/resources/journals/format-1-run.jsonl")));
    lines.set(3, "{\"type\":");
    bakeoff("report", write("j", String.join("\n", lines)).toString()).expectRefusal("j:4: ");
  }

  @Test
  void oneHundredThousandTrialsFitIn256MiB() throws Exception {
    bakeoff("-r 2 --out small true true").expect(0);
    List<String> small = lines("small");
    try (Writer big = Files.newBufferedWriter(dir.resolve("big"))) {
      big.write(String.join("\n", small.subList(0, 3)) + "\n");
      for (int trial = 2; trial < 100_000; trial++) {
        big.write(
            small.get(3 + trial % 2).replace("\"round\":2", "\"round\":" + (trial / 2 + 1)) + "\n");
      }
    }
    environment.put("BAKEOFF_JAVA_OPTS", "-Xmx256m");
    assertThat(
            bakeoff("report big --summary - --export-json j")
                .expect(0)
                .first()
                .get("rounds")
                .asInt())
        .isEqualTo(50_000);
  }
}
