package dev.bakeoff.study;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.Servers;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Study files and revisions. */
class StudyIT extends Servers {
  private static final String COUNTING =
      "run:\n  runs: 3\n  extract: (?<n>\\d+)\n  primary: n\n  metric: n::lower\n";

  @Test
  void theStarterRunsAndTheShippedSchemaIsCurrent() throws Exception {
    write("sub/s.yaml", bakeoff("init").expect(0).out());
    assertThat(bakeoff("study sub/s.yaml -r 1 --summary -").expect(0).json().get("cases"))
        .hasSize(2);
    assertThat(bakeoff("study sub/s.yaml --dry-run").expect(0).out())
        .contains("lines=20000", "small: gzip -9", "about 40 s");
    assertThat(bakeoff("init --schema").out())
        .isEqualTo(Files.readString(ROOT.resolve("docs/study.schema.json")));
  }

  @Test
  void theFirstStarterListsTheOthersAndEachOfThoseCanBePlanned() throws Exception {
    shell(
            "git init -q -b main && git -c user.name=t -c user.email=t@localhost commit -q"
                + " --allow-empty -m one")
        .expect(0);
    write("data.json", "[1]");
    List<String> forms =
        Pattern.compile("bakeoff init (\\w+)")
            .matcher(bakeoff("init").out())
            .results()
            .map(match -> match.group(1))
            .toList();
    assertThat(forms).containsExactly("guard", "suite", "functions", "formats", "load");
    for (String form : forms) {
      write("s.yaml", bakeoff("init " + form).expect(0).out());
      bakeoff("study s.yaml --dry-run").expect(0);
    }
  }

  @Test
  void contendersOverrideDefaultsAndTheCommandLineWins() throws Exception {
    write("sub/value", "7");
    write(
        "sub/s.yaml",
        "summary: out.json\nparameters: {p: [1, 2]}\n"
            + COUNTING
            + "  env: {A: 1}\n"
            + "contenders:\n"
            + "  a: echo ${A}{p}\n"
            + "  b: {command: echo $A, env: {A: 5}}\n"
            + "  c: cat value\n");
    bakeoff("study sub/s.yaml").expect(0);
    JsonNode second = JSON.readTree(read("sub/out.json")).at("/cases/1");
    assertThat(List.of(mean(second, 0, "n"), mean(second, 1, "n"), mean(second, 2, "n")))
        .containsExactly(12.0, 5.0, 7.0);
    JsonNode overridden =
        bakeoff("study sub/s.yaml --max-runs 1 --env A=9 -L p 4 --summary -").expect(0).first();
    assertThat(
            List.of(
                mean(overridden, 0, "n"),
                mean(overridden, 1, "n"),
                overridden.get("rounds").asDouble()))
        .containsExactly(94.0, 9.0, 1.0);
  }

  @Test
  void formatsCanBeStudied() throws Exception {
    write(
        "s.yaml",
        "formats:\n"
            + "  setup: echo '[1]' >{tmp}/a.json\n"
            + "  files: [\"{tmp}/a.json\"]\n"
            + "  sizes-only: true\n"
            + "contenders:\n"
            + "  text: jackson\n"
            + "  packed: {codec: msgpack, compress: zlib}\n");
    JsonNode result = bakeoff("study s.yaml --summary -").expect(0).first();
    assertThat(each(result, "name")).containsExactly("text", "packed", "packed+zlib");
    assertThat(result.at("/parameters/file").asText()).isEqualTo("a.json");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "load:;  conections: 5|s.yaml:2: unknown key \"conections\" in load. Did you mean"
            + " \"connections\"?",
        "load:;  duration: soon;contenders: {a: 'http://localhost/'}|s.yaml:2: --duration",
        "contenders:;  a: true;  a: false|s.yaml:3: \"a\" is given twice",
        "contenders:;  a:;    url: localhost|s.yaml:2: 'localhost' is not a URL",
        "contenders: [|s.yaml:1:",
        "runs: 0;contenders: {a: true}|s.yaml:1: --runs",
        "services: {app: {start: x}};contenders:;  a: echo {ap.port}|s.yaml:3: unknown placeholder"
            + " {ap.port}. Did you mean \"app.port\"?"
      })
  void aMistakeGetsItsLine(String lines, String message) throws Exception {
    write("s.yaml", lines.replace(';', '\n'));
    bakeoff("study s.yaml").expectRefusal(message);
  }

  @Test
  void watchRunsAgainAndShowsTheChange() throws Exception {
    write("src/value", "100");
    write("s.yaml", COUNTING + "contenders: {a: cat src/value}");
    Running running = start("study s.yaml --watch src");
    await("the first run", () -> Files.readString(running.err()).contains("Watching"));
    write("src/value", "150");
    await(
        "the change",
        () -> Files.readString(running.out()).matches("(?s).*Change since.*50% higher.*worse.*"));
    running.signal("INT").expect(130);
  }

  private void repository(String commits) throws Exception {
    Programs.require("git");
    shell(
            "git init -qb main repo && cd repo && git config user.name test && git config"
                + " user.email test@localhost && "
                + commits)
        .expect(0);
  }

  @Test
  void revisionsRunInScratchFoldersWithOneSetupEach() throws Exception {
    repository(
        "mkdir sub && for n in 1 2; do echo $n >sub/n; git add .; git commit -qm $n; done; echo 3"
            + " >sub/n");
    JsonNode result =
        shell(
                "cd repo/sub && "
                    + BAKEOFF
                    + " --git-rev HEAD~,main,. -r 3 -s 'cp n built; echo >>"
                    + dir
                    + "/setups' --extract '(?<n>\\d)' --summary - 'cat built'")
            .expect(0)
            .first();
    assertThat(List.of(mean(result, 0, "n"), mean(result, 1, "n"), mean(result, 2, "n")))
        .containsExactly(1.0, 2.0, 3.0);
    assertThat(lines("setups")).hasSize(3);
    assertThat(shell("cd repo; git status --short; git worktree list | wc -l").out())
        .isEqualTo(" M sub/n\n1\n");
    write("repo/sub/s.yaml", COUNTING + "contenders: {a: cat n}");
    bakeoff("study repo/sub/s.yaml --git-rev HEAD~,HEAD --fail-if-worse 5%").expect(3);
    bakeoff("study repo/sub/s.yaml --git-rev nope").expectRefusal("no revision nope");
  }

  @Test
  void bisectFindsTheCommitThatSlowedAScript() throws Exception {
    repository(
        "for n in 1 2 3 4 5 6; do echo \"sleep 0.$((n < 4 ? 0 : 3))2 # $n\" >work.sh; git add .;"
            + " git commit -qm change$n; done; git tag good HEAD~5");
    String step =
        BAKEOFF
            + " --git-rev good,HEAD -r 6 --fail-if-worse 200% \"sh work.sh\"; s=$?; exit $((s == 1"
            + " ? 125 : s))";
    assertThat(
            shell(
                    "cd repo && git bisect start HEAD good && git bisect run sh -c '"
                        + step
                        + "' && git log -1 --format=found:%s refs/bisect/bad")
                .expect(0)
                .out())
        .contains("found:change4");
  }

  @Test
  void aFlagsValueIsNeverTakenForTheStudy() throws Exception {
    write("other.yaml", "contenders: {other: 'true'}");
    write("real.yaml", "contenders: {real: cat}");
    for (String flag : List.of("--input other.yaml", "--env CFG=prod.yaml")) {
      assertThat(
              each(
                  bakeoff("study " + flag + " real.yaml -r 1 --summary -").expect(0).first(),
                  "name"))
          .containsExactly("real");
    }
  }

  @Test
  void aParameterFillsAPatternAsFlagsJustAsInAFile() throws Exception {
    JsonNode result =
        bakeoff(
                "-r 1 -L k a,b --extract '{k}=(?<v>[0-9]+)' --metric v::lower --primary v --summary"
                    + " -",
                "echo a=1 b=2")
            .expect(0)
            .first();
    assertThat(List.of(mean(result, 0, "v"), mean(result, 1, "v"))).containsExactly(1.0, 2.0);
  }

  @Test
  void aDryRunTouchesNothing() throws Exception {
    repository("echo '[1]' >a.json && git add . && git commit -qm one");
    write(
        "repo/s.yaml",
        "formats: {files: a.json, codecs: [jackson, avro], setup: touch " + dir + "/tmp/ran}");
    environment.put("TMPDIR", Files.createDirectory(dir.resolve("tmp")).toString());
    // Making anything in a folder, even for a moment, changes the folder's time.
    FileTime before = Files.getLastModifiedTime(dir.resolve("tmp"));
    assertThat(bakeoff("study repo/s.yaml --git-rev HEAD,. --dry-run").expect(0).out())
        .contains("jackson@HEAD", "avro@working tree");
    assertThat(Files.getLastModifiedTime(dir.resolve("tmp"))).isEqualTo(before);
  }
}
