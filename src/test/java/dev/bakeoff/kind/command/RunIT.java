package dev.bakeoff.kind.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Flags, hooks, right answers and exports of {@code bakeoff run}. */
class RunIT extends Cli {
  @Test
  void runsThroughASymlinkAndLeavesTheFolderAlone() throws Exception {
    Path link = Files.createSymbolicLink(state.resolve("link"), Path.of(BAKEOFF));
    Result result =
        spawn(link.toString(), "-r", "5", "sleep 0.01", "sleep 0.2 " + "0 ".repeat(60))
            .finish()
            .expect(0);
    assertThat(result.text()).containsPattern("is [\\d.]+× slower than sleep 0.01");
    assertThat(result.out().lines())
        .allMatch(line -> line.length() <= 80 && !line.contains("\u001b"));
    assertThat(result.messages()).isEmpty();
    assertThat(dir).isEmptyDirectory();
  }

  @Test
  void failuresShowTheirCauseAndTheOthersGoOn() throws Exception {
    JsonNode result =
        bakeoff("-r 3 --summary -", "echo oops >&2; exit 3", "kill -SEGV $$", "true")
            .expect(1)
            .first();
    assertThat(each(result, "reason"))
        .containsExactly("exit code 3\noops", "killed by signal 11 (SIGSEGV)", "null");
    assertThat(result.get("rounds").asInt()).isEqualTo(3);
    assertThat(result.get("winner").isNull()).isTrue();
  }

  @Test
  void wrongOutputNeverWins() throws Exception {
    String[] commands = {"seq 3", "seq 3 -1 1", "seq 2"};
    assertThat(
            each(bakeoff("-r 3 --summary - --same-output", commands).expect(1).first(), "reason")
                .get(2))
        .contains("line 3", "expected: 3");
    assertThat(
            each(
                bakeoff("-r 3 --summary - --same-output=sorted", commands).expect(1).first(),
                "status"))
        .containsExactly("ok", "ok", "wrong");
    assertThat(
            each(
                bakeoff("-r 2 --summary - --check 'grep -q 1 f'", "echo 1 >f", "echo 2 >f")
                    .expect(1)
                    .first(),
                "status"))
        .containsExactly("ok", "wrong");
  }

  @ParameterizedTest
  @CsvSource({"--check,wrong", "--conclude,failed"})
  void aRejectedBaselineIsNoModelForTheOthers(String hook, String status) throws Exception {
    JsonNode result =
        bakeoff(
                "-r 3 --summary - --same-output " + hook + " 'grep -q right f'",
                "echo bad | tee f",
                "echo right | tee f",
                "echo right >f; cat f",
                "echo right too | tee f")
            .expect(1)
            .first();
    assertThat(each(result, "status")).containsExactly(status, "ok", "ok", "wrong");
  }

  @Test
  void ownMetricsCanDecide() throws Exception {
    JsonNode result =
        bakeoff(
                "-r 3 --summary - --extract 'rate (?<rate>\\S+)' --metric rate:ops/ms:higher"
                    + " --primary rate",
                "echo rate 2",
                "echo '{\"rate\": 3}' >>$BAKEOFF_METRICS",
                "echo rate none")
            .expect(1)
            .first();
    assertThat(mean(result, 0, "rate")).isEqualTo(2000);
    assertThat(result.at("/comparisons/0/ratio").asDouble()).isCloseTo(1.5, within(1e-9));
    assertThat(result.get("winner").asText()).contains("BAKEOFF_METRICS");
    assertThat(each(result, "reason").get(2)).contains("primary metric rate");
  }

  @Test
  void hooksRunInHyperfinesOrder() throws Exception {
    bakeoff(
            "-r 2 -w 1 --env X=x -s 'echo s >>log' -c 'echo c >>log' -p 'echo p >>log' -C 'echo C"
                + " >>log'",
            "echo $X$HYPERFINE_ITERATION >>log")
        .expect(0);
    assertThat(String.join(" ", lines("log"))).isEqualTo("s p xwarmup-0 C p x0 C p x1 C c");
  }

  @Test
  void differingSetupsAreRedoneAtEachSwitch() throws Exception {
    String flags = "-r 6 -w 1 -L n 1,2 -s 'echo {n} >built; echo s >>log' --summary - ";
    Result rounds = bakeoff(flags, "grep -q {n} built").expect(0);
    assertThat(rounds.text()).contains("run again at each switch", "Projected time");
    assertThat(lines("log").size()).isGreaterThan(6);
    Files.delete(dir.resolve("log"));
    assertThat(caveats(bakeoff(flags + "--order blocks", "grep -q {n} built").expect(0).first()))
        .contains("not_interleaved");
    assertThat(lines("log")).hasSize(2);
  }

  @Test
  void parametersMakeContendersOrCases() throws Exception {
    assertThat(
            each(
                bakeoff(
                        "-r 1 --summary - -P x 0.1 0.3 -D 0.1 --reference true --reference-name ref"
                            + " -n x={x}",
                        "echo {x}")
                    .first(),
                "name"))
        .containsExactly("ref", "x=0.1", "x=0.2", "x=0.3");
    JsonNode cases =
        bakeoff("-r 1 --summary - -L a '1\\,2,-r' -L b x,y", "echo {a}", "echo {a}")
            .json()
            .get("cases");
    assertThat(cases).hasSize(4);
    assertThat(each(cases.get(0), "name")).containsExactly("echo 1,2", "echo 1,2 #2");
  }

  @Test
  void ignoredCodesAreAcceptedAndCompared() throws Exception {
    assertThat(caveats(bakeoff("-r 2 --summary - -Ni false true").expect(1).first()))
        .contains("exit_codes_differ");
    assertThat(
            each(
                bakeoff("-r 2 --summary - -i=1,3", "exit 3", "exit 2").expect(1).first(), "status"))
        .containsExactly("ok", "failed");
  }

  @Test
  void inputIsOpenedAfreshAndOutputCanBeShown() throws Exception {
    write("in", "hello\n");
    assertThat(bakeoff("-r 2 --style none --input in --show-output cat").expect(0).out())
        .isEqualTo("hello\nhello\n");
    assertThat(
            bakeoff("-r 2 --input in --show-output --summary - cat").json().get("format").asInt())
        .isEqualTo(1);
  }

  @Test
  void exportsHaveHyperfinesShapeAndKeepNamesAsText() throws Exception {
    bakeoff(
            "-r 2 -L z 1 -L a 2 -n '=1|`x`' -u second --export-json j --export-csv c"
                + " --export-markdown m --export-asciidoc a --export-orgmode o true")
        .expect(0);
    assertThat(JSON.readTree(read("j")).at("/results/0").fieldNames())
        .toIterable()
        .containsExactly(
            "command",
            "mean",
            "stddev",
            "median",
            "user",
            "system",
            "min",
            "max",
            "times",
            "memory_usage_byte",
            "exit_codes",
            "parameters");
    assertThat(read("c"))
        .startsWith(
            "command,mean,stddev,median,user,system,min,max,parameter_a,parameter_z\n'=1|`x`,0.0");
    assertThat(read("m")).contains("Mean [s]", "| `` =1\\|`x` `` |");
    assertThat(read("a")).contains("| `pass:c[=1\\|`x`]`");
    assertThat(read("o")).contains("1\\vert{}`x`");
  }

  @Test
  void theGateSetsTheExitCode() throws Exception {
    String flags = "-r 3 --extract '(?<n>\\d+)' --metric n::lower --primary n --fail-if-worse ";
    assertThat(bakeoff(flags + "5%", "echo 100", "echo 110").expect(3).text())
        .contains("at least 10.0% higher");
    bakeoff(flags + "15", "echo 100", "echo 110").expect(0);
  }

  @Test
  void aTerminalGetsABarAndColourUnlessRefused() throws Exception {
    String command =
        Programs.require("script")
            + " -qec \""
            + BAKEOFF
            + " -r 3 'sleep 0.15'\" /dev/null </dev/null";
    assertThat(shell("TERM=xterm NO_COLOR= " + command).out()).contains("█", "left", "\u001b[1m");
    assertThat(shell("TERM=xterm NO_COLOR=1 " + command).out())
        .contains("left")
        .doesNotContainPattern("\u001b\\[\\d+m");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "--runz 3|Did you mean \"--runs\"",
        "-r 0|1 or more",
        "-r x|not a whole number",
        "-r 2 -m 3|cannot be combined",
        "--timeout 3x|not a duration",
        "--extract (|regular expression",
        "--extract x|no named group",
        "--metric a:hits|NAME:UNIT",
        "--summary no/such|no folder",
        "--summary - --export-csv -|standard output",
        "-P n 1 99999999|10,000",
        "--input nope|no such file",
        "--out j --summary j|would overwrite",
        "-u hours|microsecond"
      })
  void aMistakeIsOneLineBeforeAnythingRuns(String flags, String cause) throws Exception {
    bakeoff(flags, "touch ran").expectRefusal(cause);
    assertThat(dir).isEmptyDirectory();
  }
}
