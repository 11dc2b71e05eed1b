package dev.bakeoff.kind.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A command that does not do the work that was meant never wins, and a healthy one is ranked. */
class InvalidCommandsIT extends Cli {
  private static final String ONCE = "-r 1 --summary - ";

  @Test
  void commandsHooksServicesAndChecksAreReadByBash() throws Exception {
    write(
        "study.yaml",
        """
        runs: 1
        run:
          setup: echo setup{1..2} >>log
        services:
          idle:
            start: echo service{1..2} >>log; touch up; exec sleep 99
            ready: cmd://[[ -e up ]]
        contenders:
          a:
            command: echo command{1..2} >>log
        """);
    bakeoff("study study.yaml").expect(0);
    assertThat(lines("log"))
        .containsExactlyInAnyOrder("setup1 setup2", "service1 service2", "command1 command2");
  }

  @Test
  void onlyAShellThatIsNamedReadsTheUsersStartUpFileAndFunctions() throws Exception {
    environment.put("BASH_ENV", write("rc", "started=yes").toString());
    environment.put("BASH_FUNC_seq%%", "() { echo function; }");
    String command = "echo $started $(seq 1) $(bash -c 'echo $started; seq 1') >>log";
    bakeoff("-r 1", command).expect(0);
    bakeoff("-r 1 -S bash", command).expect(0);
    assertThat(lines("log")).containsExactly("1 yes function", "yes function yes function");
  }

  @Test
  void aBrokenStageFailsButOneThatIsCutShortOrJustExitingDoesNot() throws Exception {
    JsonNode result =
        bakeoff(
                ONCE,
                "no-such-program | wc -c",
                "yes | head",
                "seq 1000000 | head -1 && touch next",
                "seq 1000 | tee >(wc -l) | head -1 <(yes)")
            .expect(1)
            .first();
    assertThat(each(result, "status")).containsExactly("failed", "ok", "ok", "ok");
    assertThat(each(result, "reason").get(0)).contains("127", "any stage", "no-such-program");
    assertThat(dir.resolve("next")).exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {"linux", "portable"})
  void grepReadsAllOfItsInputThoughItsOutputIsDiscarded(String launcher) throws Exception {
    environment.put("BAKEOFF_LAUNCHER", launcher);
    // The second step of each writer is reached only if grep has taken all of the first.
    String writer = "{ seq 1000000 && echo all >>log; } | grep 1";
    bakeoff(
            "-r 1 --output null --output null --output /dev/null",
            writer,
            writer + " >/dev/null",
            writer)
        .expect(0);
    assertThat(lines("log")).hasSize(3);
  }

  @Test
  void anExitCodeThatOthersDoNotShareIsInvalidUnlessItIsListed() throws Exception {
    String[] commands = {"wc no-such-file", "true"};
    assertThat(each(bakeoff(ONCE + "-i", commands).expect(1).first(), "status"))
        .containsExactly("invalid", "ok");
    bakeoff(ONCE + "-i=1", commands).expect(0);
    bakeoff(ONCE + "-i", "false", "wc no-such-file").expect(0);
  }

  @Test
  void noOutputIsNotTheSameOutput() throws Exception {
    write("f", "b\na\n");
    bakeoff("--same-output", "sort -o o1 f", "cp f o2").expectRefusal("no output to compare");
  }

  @Test
  void aMetricDecidesOnlyOnceItsDirectionIsGiven() throws Exception {
    String flags = "-r 3 --out j --extract '(?<throughput>\\d+) ops/s' ";
    String[] commands = {"echo 1000 ops/s", "echo 500 ops/s"};
    bakeoff(flags + "--primary throughput", commands).expectRefusal("--metric throughput:UNIT");
    assertThat(dir.resolve("j")).doesNotExist();
    bakeoff(flags, commands).expect(0);
    bakeoff("report j --primary throughput").expectRefusal("--metric throughput:UNIT");
    bakeoff("report j --tradeoff wall_time,throughput").expectRefusal("--metric throughput:UNIT");
    JsonNode result =
        bakeoff("report j --primary throughput --metric throughput:ops/s --summary -").first();
    assertThat(result.get("winner").asText()).isEqualTo(commands[0]);
  }

  @Test
  void theLastOfSeveralMatchesPassesNoGate() throws Exception {
    Result result =
        bakeoff(
            "-r 3 --extract '(?<t>\\d+) ms' --metric t:ms --primary t --fail-if-worse 20%"
                + " --fail-if-undecided",
            "echo read 10 ms; echo write 10 ms", "echo read 99 ms; echo write 10 ms");
    assertThat(result.expect(4).text()).contains("several_matches");
  }
}
