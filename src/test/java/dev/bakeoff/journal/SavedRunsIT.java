package dev.bakeoff.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.api.Result;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** Finding a run again, comparing it with an earlier one, and adding to it. */
class SavedRunsIT extends Cli {
  private JsonNode runs(String text) throws Exception {
    return bakeoff("runs --json " + text).expect(0).json();
  }

  /** Two contenders that print these figures, with a little noise that is the same in every run. */
  private void measure(String flags, int first, int second) throws Exception {
    write(
        "figure",
        "n=$(cat count.$1 2>/dev/null || echo 0); echo $((n + 1)) >count.$1; echo $(($2 + n * $1 %"
            + " 3))");
    shell("rm -f count.*").expect(0);
    bakeoff(
            "-r 6 --extract '(?<x>\\d+)' --metric x::lower --primary x -n old -n new " + flags,
            "sh figure 1 " + first,
            "sh figure 2 " + second)
        .expect(0);
  }

  @Test
  void theLastRunIsNotOneOfOtherCommandsOrAnotherFolderWithTheSameNames() throws Exception {
    measure("", 1000, 1000);
    measure("", 2000, 3000);
    bakeoff("report --against last").expectRefusal("no earlier run");
    measure("", 1000, 1200);
    assertThat(bakeoff("report --against last").expect(0).text())
        .contains("Change since the run " + runs("").at("/2/id").asText());
    bakeoff("-r 1 true").expect(0);
    shell("mkdir other; cd other; '" + BAKEOFF + "' -r 1 true").expect(0);
    bakeoff("report --against last").expectRefusal("no earlier run");
  }

  @Test
  void runsAreListedNewestFirstAndComparedByTheirOwnRatios() throws Exception {
    measure("--title Sorting --out first.jsonl", 1000, 1000);
    bakeoff("-r 1 true").expect(0);
    measure("--title Sorting", 3000, 3600);
    JsonNode all = runs("");
    assertThat(all.findValuesAsText("title")).containsExactly("Sorting", "null", "Sorting");
    String first = all.at("/2/id").asText();
    assertThat(bakeoff("runs sORT").expect(0).out().lines())
        .hasSize(2)
        .first()
        .asString()
        .matches(
            "\\p{XDigit}{8}  \\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d  Sorting  .*3600'  new is 20%"
                + " higher than old.*");
    assertThat(bakeoff("report " + first.substring(0, 5)).expect(0).out())
        .isEqualTo(bakeoff("report first.jsonl").out());

    Result against = bakeoff("report --against last --summary - --export-markdown r.md").expect(0);
    // The machine seems three times slower, yet only the ratio's change is reported.
    JsonNode changes = against.json().at("/against/changes");
    assertThat(changes).hasSize(1);
    assertThat(changes.at("/0/comparison/ratio").asDouble()).isCloseTo(1.2, within(0.002));
    assertThat(against.text())
        .contains(
            "Change since the run " + first,
            "20% higher 20% higher (",
            ") worse",
            "have changed for old, new");
    assertThat(read("r.md")).containsPattern("Change since the run `?" + first);
    bakeoff("report " + first + " --against last").expectRefusal("no earlier run");
    bakeoff("report --against " + all.at("/1/id").asText()).expectRefusal("has no x for any case");
    bakeoff("report 0000beef").expectRefusal("no run with that id");
    bakeoff("publish --site site " + first).expect(0);
    Files.delete(dir.resolve("first.jsonl"));
    assertThat(runs("")).hasSize(2);
  }

  @Test
  void aRunIsExtendedByItsIdAndThenJudgedMoreStrictly() throws Exception {
    bakeoff("-r 4 -L n 1,2 'true {n}' 'true x{n}'").expect(0);
    String id = runs("").at("/0/id").asText();
    JsonNode cases = bakeoff("--resume " + id + " -r 7 --summary -").expect(0).json().get("cases");
    assertThat(cases)
        .hasSize(2)
        .allSatisfy(
            each -> {
              assertThat(each.get("rounds").asInt()).isEqualTo(7);
              assertThat(each.at("/comparisons/0/level").asDouble()).isEqualTo(0.999);
            });
    assertThat(bakeoff("-L n 1,2 'true {n}' 'true x{n}' --runs=9 --resume=" + id).expect(0).out())
        .contains("9 rounds, extended");
    assertThat(
            bakeoff("--resume " + id + " --budget 100ms --summary -")
                .expect(0)
                .first()
                .get("rounds")
                .asInt())
        .isGreaterThan(9);
    bakeoff("--resume " + id + " -r 8").expectRefusal("rounds already");
    bakeoff("--resume " + id + " -r 3").expectRefusal("may only grow");
    assertThat(shell("mkdir other; cd other; " + BAKEOFF + " --resume " + id).expect(2).err())
        .contains("first cd ");
    assertThat(runs("")).hasSize(1);
  }

  @Test
  void ctrlCSaysHowToGoOnAndThatWorks() throws Exception {
    Running run = start("-r 3", "echo >>begun; [ -e quick ] || sleep 60");
    await("the first trial", () -> !lines("begun").isEmpty());
    String hint =
        run.signal("INT").expect(130).err().lines().reduce((earlier, last) -> last).orElseThrow();
    assertThat(hint).matches("  bakeoff --resume \\p{XDigit}{8}");
    write("quick", "");
    assertThat(bakeoff(hint.replace("bakeoff", "")).expect(0).out()).startsWith("3 rounds\n");
    bakeoff("-r 1", "true --password kept-out9").expect(0);
    bakeoff("-r 2 --resume " + runs("").at("/0/id").asText()).expectRefusal("has a secret");
  }

  @Test
  void onATerminalProgressNamesTheContenderAndTheReportUsesItsWidth() throws Exception {
    String name = "a-name-that-is-far-too-long-for-eighty-columns-of-table";
    write(
        "go",
        "stty cols 160; " + BAKEOFF + " -r 3 -n quick -n " + name + " 'sleep 0.11' 'sleep 0.22'");
    String screen =
        shell(Programs.require("script") + " -qec 'sh go' /dev/null")
            .expect(0)
            .out()
            .replaceAll("\u001b\\[[0-9;]*[mK]", "");
    assertThat(screen)
        .containsSubsequence("Preparing…", "round 1, ")
        .containsPattern("round \\d, a-name[^;]*; [^;]*(slower|faster) so far");
    assertThat(screen.lines())
        .anyMatch(line -> line.startsWith(name) && line.contains("worse") && line.endsWith("MiB"));
    assertThat(screen).contains("--all-metrics adds user_time");
    assertThat(bakeoff("report --all-metrics").out())
        .contains("user_time")
        .doesNotContain("--all-metrics");
  }

  @Test
  void aFilterPicksTheCasesToMeasureAndToReport() throws Exception {
    String study = "-r 1 -P n 1 12 --setup 'echo {n} >>setups' 'true {n}' 'true x{n}' ";
    assertThat(bakeoff(study + "--filter '^1'").expect(0).out())
        .contains("Only the cases that match ^1");
    assertThat(lines("setups")).containsExactly("1", "10", "11", "12");
    assertThat(bakeoff("report --filter n=11 --summary -").expect(0).json().get("cases"))
        .hasSize(1);
    bakeoff(study + "--filter 99").expectRefusal("matches no case");
    bakeoff("report --filter (").expectRefusal("not a regular expression");
    assertThat(bakeoff("report --tradeoff wall_time,nothing").expect(2).err())
        .contains("there is no metric nothing");
  }
}
