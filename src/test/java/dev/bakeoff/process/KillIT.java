package dev.bakeoff.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing outlives {@code kill -9} of Bakeoff. */
@Tag("alone")
class KillIT extends Cli {
  /** Leaves a child, an orphan in another session, and a child with an empty environment. */
  private static final String FAMILY =
      """
      sleep 99 & echo $! >>pids
      (setsid sleep 99 & echo $! >>pids)
      env -i setsid sleep 99 & echo $! >>pids
      echo $$ >>pids
      wait
      """;

  private Path scratch;

  @BeforeEach
  void keepScratchFoldersApart() throws Exception {
    scratch = Files.createDirectory(dir.resolve("tmp"));
    environment.put("TMPDIR", scratch.toString());
  }

  private void killOnceRunning(Running running, int processes) throws Exception {
    await("all have started", () -> lines("pids").size() == processes);
    assertThat(alive("pids")).isNotEmpty();
    running.signal("KILL");
    await("all have ended", () -> alive("pids").isEmpty());
  }

  @ParameterizedTest
  @CsvSource({
    "gated, 'sh family.sh'",
    "portable, 'sh family.sh'",
    "gated, '--prepare=sh family.sh'"
  })
  void theRunningTrialOrHookEnds(String launcher, String argument) throws Exception {
    environment.put("BAKEOFF_LAUNCHER", launcher);
    write("family.sh", FAMILY);
    killOnceRunning(start("-r 1 true", argument), 4);
  }

  @Test
  void keptProcessesEnd() throws Exception {
    String daemon = "test -f pids && echo $$ >>pids && exec sleep 99; env -i setsid sleep 99 &";
    killOnceRunning(start("-r 2 --keep-processes", daemon + " echo $! >>pids"), 2);
  }

  @Test
  void aWaitEndsWithoutRunningItsCommand() throws Exception {
    killOnceRunning(
        start("wait -t 99 -T 99", "cmd://echo $PPID >>pids; sleep 99", "--", "touch", "ran"), 1);
    assertThat(dir.resolve("ran")).doesNotExist();
  }

  @Test
  void theNextRunRemovesScratchFoldersButNeverThoseOfALiveRun() throws Exception {
    Path usersOwn = Files.createDirectory(scratch.resolve("bakeoff-abc"));
    Running first = start("-r 1", "echo $$ >>pids; exec sleep 99");
    await("it has started", () -> !lines("pids").isEmpty());
    bakeoff("-r 1 true").expect(0);
    assertThat(scratch.toFile().list()).hasSize(2);
    killOnceRunning(first, 1);
    bakeoff("-r 1 true").expect(0);
    assertThat(scratch.toFile().listFiles()).containsExactly(usersOwn.toFile());
  }
}
