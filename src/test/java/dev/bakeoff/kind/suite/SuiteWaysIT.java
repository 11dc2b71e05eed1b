package dev.bakeoff.kind.suite;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.api.Contender;
import dev.bakeoff.api.Gate;
import dev.bakeoff.api.Study;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The ways into a suite, and on with one. The benchmarks report a metric of their own, which tells
 * what they were given without any timing.
 */
class SuiteWaysIT extends Cli {
  private static final String BENCHMARKS =
      """
      package p

      import ("flag"; "os"; "testing")

      var word = flag.String("word", "", "")

      func report(b *testing.B) {
        for i := 0; i < b.N; i++ { os.Getenv("MODE") }
        b.ReportMetric(float64(1 + len(*word) + len(os.Getenv("MODE"))), "cost")
      }
      func BenchmarkBoth(b *testing.B) { report(b) }
      func BenchmarkOld(b *testing.B) { report(b) }
      """;

  /** On the branch "change", BenchmarkOld has become BenchmarkNew. */
  @BeforeEach
  void project() throws Exception {
    Programs.require("go");
    Programs.require("git");
    write("work/go.mod", "module example.com/p\n\ngo 1.21\n");
    write("work/sub/p_test.go", BENCHMARKS);
    shell(
            """
            set -e
            cd work; git init -qb main
            commit() { git add .; git -c user.name=t -c user.email=t@example.com commit -qm $1; }
            commit one; git checkout -qb change; sed -i s/Old/New/ sub/p_test.go; commit two
            """)
        .expect(0);
  }

  private Result inSubfolder(String line) throws Exception {
    return shell("bakeoff() { '" + BAKEOFF + "' \"$@\"; }; cd work/sub; " + line);
  }

  private static String suggestion(Result result) {
    return result.err().lines().filter(line -> line.startsWith("  bakeoff ")).findFirst().get();
  }

  @Test
  void theSuggestedCommandGoesOnWithTheSameSettingsAndWords() throws Exception {
    Running running =
        spawn(
            "env",
            "--default-signal=INT",
            "-C",
            "work/sub",
            BAKEOFF,
            "suite",
            "go",
            "-z",
            "1ms",
            "--filter",
            "^BenchmarkBoth$",
            "--env",
            "MODE=a",
            "--env",
            "MODE=b c",
            "-r",
            "6",
            "--out",
            dir + "/run.jsonl",
            "--",
            "-word=x{2}");
    await("a trial", () -> String.join("", lines("run.jsonl")).contains("\"cost\""));
    String resume = suggestion(running.signal("INT").expect(130));

    JsonNode result = inSubfolder(resume + " --summary -").expect(0).first();
    assertThat(each(result, "name")).containsExactly("MODE=a", "MODE='b c'");
    assertThat(List.of(mean(result, 0, "cost"), mean(result, 1, "cost"))).containsExactly(6.0, 8.0);
    assertThat(result.get("rounds").asInt()).isEqualTo(6);
    assertThat(JSON.readTree(lines("run.jsonl").get(0)).findValue("limits").has("time-limit"))
        .isTrue();
    assertThat(inSubfolder(resume + " -r 7 --summary -").expect(0).first().get("rounds").asInt())
        .isEqualTo(7);
  }

  @Test
  void aRunThatItsLimitCutShortGoesOnWithMoreTime() throws Exception {
    String resume =
        suggestion(inSubfolder("bakeoff suite go -z 1ms --filter Both -r 2 --time-limit 1ms"));
    assertThat(resume).contains("--resume", "--time-limit");
    String ample = resume.replaceFirst("\\S+$", "10m") + " --summary -";
    assertThat(inSubfolder(ample).expect(0).first().get("rounds").asInt()).isEqualTo(2);
  }

  @Test
  void shardsDealOneListThoughTheRevisionsHaveDifferentBenchmarks() throws Exception {
    for (String by : List.of("cases", "rounds")) {
      for (int part = 1; part <= 2; part++) {
        inSubfolder(
                "bakeoff suite go -z 1ms -r 2 --git-rev main,change --shard-by %s --shard %d/2 --out ../../%1$s%2$d.jsonl"
                    .formatted(by, part))
            .expect(0);
      }
      JsonNode pooled =
          bakeoff("report %s1.jsonl %1$s2.jsonl --summary -".formatted(by)).expect(0).json();
      assertThat(pooled.get("cases").findValuesAsText("benchmark"))
          .containsExactly("BenchmarkBoth", "BenchmarkOld", "BenchmarkNew");
      assertThat(pooled.at("/cases/0/rounds").asInt()).isEqualTo(2);
      assertThat(caveats(pooled.at("/cases/0"))).doesNotContain("missing_shards");
    }
  }

  @Test
  void aBenchmarksOwnMetricDecidesOnlyOnceItHasADirection() throws Exception {
    inSubfolder("bakeoff suite go -z 1ms --env MODE=a --env MODE=bbb --fail-if-worse cost=5%")
        .expectRefusal("--metric cost:UNIT:lower");
    dev.bakeoff.api.Result result =
        Study.suite("go", "./sub", "--", "-word=a b")
            .directory(dir.resolve("work"))
            .journal(dir.resolve("api.jsonl"))
            .contender(Contender.of("long").option("env", "MODE=bbbb"))
            .contender(Contender.of("plain"))
            .option("filter", "Both")
            .option("duration", "1ms")
            .option("metric", "cost::higher")
            .failIfWorsePercent("cost", 5)
            .rounds(3)
            .run();
    assertThat(result.onlyCase().contender("plain").metrics().get("cost").mean()).isEqualTo(4);
    assertThat(result.gate().orElseThrow().outcome()).isEqualTo(Gate.Outcome.TRIPPED);
  }

  @Test
  void theActionGatesASuite() throws Exception {
    Programs.require("jq");
    write("work/sub/p_test.go", BENCHMARKS.replace("1 + ", "2 + "));
    environment.put("PATH", ROOT + ":" + System.getenv("PATH"));
    environment.put("RUNNER_TEMP", state.toString());
    environment.put("GITHUB_OUTPUT", dir + "/output");
    environment.put("GITHUB_STEP_SUMMARY", dir + "/summary");
    environment.put("INPUT_SUITE", "go ./... -- '-word=$(x) y'");
    environment.put("INPUT_GIT_REV", "main,.");
    environment.put("INPUT_FAIL_IF_WORSE", "cost=5%");
    environment.put("INPUT_ARGUMENTS", "-r 3 -z 1ms --filter Both --metric cost::lower");
    shell("cd work; bash '" + ROOT + "/action/study.sh'").expect(0);
    assertThat(lines("output")).contains("code=3", "gate=tripped");
    assertThat(Files.readString(dir.resolve("summary"))).contains("Gate tripped", "BenchmarkBoth");
  }

  @Test
  void aTerminalIsToldWhatIsBuiltAndWhichBenchmarkRuns() throws Exception {
    Programs.require("script");
    write("work/sub/s.yaml", "suite: go .\n");
    assertThat(
            inSubfolder("script -qec \"'" + BAKEOFF + "' study s.yaml -r 2 -z 1ms\" /dev/null")
                .expect(0)
                .out())
        .containsSubsequence(
            "Building the benchmarks of go .", "round 2, 2 of 2 open", "BenchmarkNew");
  }
}
