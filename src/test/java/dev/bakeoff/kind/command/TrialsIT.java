package dev.bakeoff.kind.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever changes a trial's figures is said, and Bakeoff's troubles are not the contender's. */
@Tag("alone")
class TrialsIT extends Cli {
  private static final String DAEMON = "sh " + ROOT.resolve("src/test/resources/faults/daemon.sh");

  private static List<String> flagged(JsonNode result, String code) {
    return result.get("caveats").findParents("code").stream()
        .filter(caveat -> caveat.get("code").asText().equals(code))
        .map(caveat -> caveat.get("contender").asText())
        .toList();
  }

  @Test
  void killedLeftoversAreReportedEvenFromAWarmUp() throws Exception {
    String inWarmUp = "test $HYPERFINE_ITERATION = 0 || { sleep 99 & }";
    JsonNode result =
        bakeoff("-w 1 -r 1 --summary -", DAEMON, inWarmUp, "yes | head -1; sleep 99 & kill -9 $!")
            .expect(1)
            .first();
    assertThat(flagged(result, "left_processes")).containsExactly(DAEMON, inWarmUp);
    assertThat(each(result, "status")).containsExactly("invalid", "invalid", "ok");
  }

  @Test
  void keptProcessesLiveUntilTheirCaseEndsAndMayGoOnWriting() throws Exception {
    write(
        "build.sh",
        """
        if [ -f $1.pid ]; then kill -0 $(cat $1.pid); exit; fi
        for earlier in $(cat pids); do kill -0 $earlier && exit 9; done
        setsid sh -c 'while echo alive >&2; do sleep 0.01; done' &
        echo $! | tee $1.pid >>pids
        """);
    Result result =
        bakeoff("-w 1 -r 3 --keep-processes -L n 1,2 --summary -", "sh build.sh {n}", "sleep 0.05")
            .expect(0);
    assertThat(result.out()).doesNotContain("left_processes");
    assertThat(lines("pids")).hasSize(2);
    assertThat(alive("pids")).isEmpty();
  }

  @Test
  void syntaxThatNoShellReadsIsPointedOut() throws Exception {
    JsonNode result = bakeoff("-N -r 1 --summary -", "echo a | wc", "echo 'a | wc'").first();
    assertThat(flagged(result, "shell_syntax")).containsExactly("echo a | wc");
    assertThat(each(result, "status")).containsExactly("invalid", "ok");
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "bash -n", "sleep 0.02"})
  void aShellThatDoesNotRunItsCommandIsRefused(String shell) throws Exception {
    bakeoff("-r 1 -S", shell, "sleep 0.03").expectRefusal("does not run its command");
  }

  @Test
  void aTrialDuringWhichBakeoffWasStoppedIsDoneAgain() throws Exception {
    write(
        "trial.sh",
        """
        echo run >>log
        test -f paused && exit
        touch paused; kill -STOP $(cat jvm); sleep 0.5; kill -CONT $(cat jvm); exit 1
        """);
    Result result = shell("echo $$ >jvm; exec " + BAKEOFF + " -r 2 'sh trial.sh'").expect(0);
    assertThat(result.text()).contains("done again");
    assertThat(lines("log")).hasSize(3);
  }

  @Test
  void aStoppedChildFailsEvenIfExitCodesAreIgnored() throws Exception {
    JsonNode result =
        bakeoff("-i -r 1 --summary -", "kill -STOP $$", "sh -c 'kill -STOP $$'; true")
            .expect(1)
            .first();
    assertThat(each(result, "reason")).hasSize(2).allMatch(reason -> reason.contains("SIGSTOP"));
  }

  @Test
  void readingTheTerminalFails() throws Exception {
    String script = Programs.require("script");
    Result result = shell(script + " -qec \"" + BAKEOFF + " 'read x </dev/tty'\" /dev/null");
    assertThat(result.expect(1).text()).contains("SIGTTIN", "terminal");
  }

  @Test
  void outputThatCannotBeKeptIsBakeoffsErrorAndResumeGoesOn() throws Exception {
    String run = BAKEOFF + " -r 2 --same-output --out j --resume --summary - 'seq 900000'";
    bakeoff("--version").expect(0);
    // A limit on the size of files stands in for a full disk.
    shell("ulimit -f 2000; " + run).expectRefusal("$TMPDIR");
    assertThat(each(shell(run).expect(0).first(), "status")).containsExactly("ok");
  }

  @Test
  void aFailureWhileScratchFilesCannotBeWrittenIsNotRecorded() throws Exception {
    environment.put("TMPDIR", Files.createDirectory(dir.resolve("tmp")).toString());
    bakeoff("-r 1 --out j", "rm -r tmp/*; echo '{\"n\": 1}' >$BAKEOFF_METRICS")
        .expectRefusal("No contender is at fault");
    assertThat(read("j")).doesNotContain("failed");
  }

  @Test
  void blocksHaveTheirOwnSetupAndCleanupAsInHyperfine() throws Exception {
    bakeoff(
            "--order blocks -r 2 -s 'echo S >>log' -c 'echo C >>log'",
            "echo a >>log",
            "echo b >>log")
        .expect(0);
    assertThat(String.join(" ", lines("log"))).isEqualTo("S a a C S b b C");
  }

  @Test
  void childrenSeeTheUsersLimitOfOpenFiles() throws Exception {
    write(
        "study.yaml",
        """
        runs: 1
        run:
          setup: ulimit -n >>limits
        services:
          idle:
            start: ulimit -n >>limits; touch up; exec sleep 99
            ready: path://up
        contenders:
          a:
            command: ulimit -n >>limits
        """);
    shell(
            String.join(
                " && ",
                "ulimit -Sn 321",
                BAKEOFF + " study study.yaml",
                "BAKEOFF_LAUNCHER=portable " + BAKEOFF + " -r 1 'ulimit -n >>limits'",
                BAKEOFF + " wait path://. -- sh -c 'ulimit -n >>limits'"))
        .expect(0);
    assertThat(lines("limits")).hasSize(5).containsOnly("321");
  }

  @Test
  void waitBecomesItsCommandWithoutNativeCode() throws Exception {
    environment.put("BAKEOFF_JAVA_OPTS", "-Djna.nounpack=true -Djna.nosys=true");
    environment.put("LC_ALL", "C");
    Running running = start("wait path://. -- sh -c", "echo $$ $LC_ALL; exit 100");
    assertThat(running.finish().expect(100).out()).isEqualTo(running.process().pid() + " C\n");
  }

  @Test
  void lostOutputIsAnErrorButAReaderMayLeaveEarly() throws Exception {
    shell(BAKEOFF + " --help >/dev/full").expectRefusal("standard output");
    assertThat(shell("set -o pipefail; " + BAKEOFF + " --help | true").expect(0).err()).isEmpty();
  }
}
