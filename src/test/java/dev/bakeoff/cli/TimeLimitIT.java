package dev.bakeoff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.testing.Cli;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code --time-limit} and {@code --budget} around real setups. */
class TimeLimitIT extends Cli {
  private static final String LOGGING = "grep -q {n} built && echo $HYPERFINE_ITERATION >>log";

  @Test
  void aSetupThatUsesUpTheLimitLeavesNamedCasesWhichResumingFinishes() throws Exception {
    write("slow", "");
    Result first =
        bakeoff(
                "--time-limit 1s -r 3 -L n 1,2 --out j.jsonl -s 'test ! -e slow || sleep 1.1'",
                "true {n}",
                "true {n} b")
            .expect(0);
    assertThat(first.text())
        .contains(
            "2 cases with too few rounds: n=1 has 0 rounds; n=2 has 0 rounds",
            "To finish the study")
        .containsPattern("bakeoff --resume \\w+ --time-limit \\d+s");
    Files.delete(dir.resolve("slow"));
    JsonNode cases =
        bakeoff("--resume j.jsonl --time-limit 10m --summary -").expect(0).json().get("cases");
    assertThat(cases)
        .hasSize(2)
        .allSatisfy(
            each -> {
              assertThat(each.get("rounds").asInt()).isEqualTo(3);
              assertThat(each.get("extended").asBoolean()).isFalse();
              assertThat(caveats(each)).doesNotContain("too_few_rounds");
            });
  }

  @Test
  void aCaseThatGoesOnHasItsSetupAndItsWarmUpsAgain() throws Exception {
    bakeoff(
            "--time-limit 10m --min-runs 2 --max-runs 3 -w 1 -L n 1,2 -s 'echo {n} >built; echo"
                + " s{n} >>log' -c 'echo c{n} >>log'",
            LOGGING,
            "grep -q {n} built")
        .expect(0);
    assertThat(String.join(" ", lines("log")))
        .isEqualTo("s1 warmup-0 0 1 c1 s2 warmup-0 0 1 c2 s1 warmup-0 2 c1 s2 warmup-0 2 c2");
  }

  @Test
  void itWarmsUpAgainWithoutASetupToo() throws Exception {
    write("built", "1 2");
    bakeoff("--time-limit 10m --min-runs 1 --max-runs 2 -w 1 -L n 1,2", LOGGING, "true {n}")
        .expect(0);
    assertThat(String.join(" ", lines("log")))
        .isEqualTo("warmup-0 0 warmup-0 0 warmup-0 1 warmup-0 1");
  }

  @Test
  void aSetupThatCannotRunTwiceIsToldWhyItHadTo() throws Exception {
    Result result =
        bakeoff(
            "--time-limit 10m --min-runs 1 --max-runs 2 -L n 1,2 -s 'mkdir d{n}'",
            "true {n}",
            "true b");
    assertThat(result.expect(1).text()).contains("This setup worked before", "--cleanup");
  }

  @Test
  void aStudyFileSaysBeforehandThatItsLoadCannotFit() throws Exception {
    write(
        "study.yaml",
        "time-limit: 1m\n"
            + "load: {duration: 10s}\n"
            + "contenders:\n"
            + "  a: {url: 'http://127.0.0.1:1/a'}\n"
            + "  b: {url: 'http://127.0.0.1:1/b'}\n");
    assertThat(bakeoff("study study.yaml --dry-run").expect(0).text())
        .contains(
            "up to about 60 s, by --time-limit",
            "fewest rounds alone need about 2 min",
            "--filter",
            "--shard");
  }

  @Test
  void setupsAreNotChargedEvenWhenTheyRunAgain() throws Exception {
    bakeoff("-r 2 --out j.jsonl -L s 1.01,1.02 -s 'sleep {s}'", "true {s}").expect(0);
    List<Trial> trials = JournalReader.read(dir.resolve("j.jsonl")).cases().get(0).trials();
    assertThat(trials).hasSize(4);
    assertThat(trials.stream().mapToDouble(Trial::elapsed).sum()).isLessThan(3);
  }
}
