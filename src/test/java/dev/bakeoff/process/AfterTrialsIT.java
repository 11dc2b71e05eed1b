package dev.bakeoff.process;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import org.junit.jupiter.api.Test;

/** What is found, and what is ended, once a trial or Bakeoff itself is over. */
class AfterTrialsIT extends Cli {
  @Test
  void pythonsOwnHelpersAreNoLeftovers() throws Exception {
    write(
        "pool.py",
        """
        import multiprocessing, sys
        if __name__ == "__main__":
            pool = multiprocessing.get_context(sys.argv[1]).Pool(1)
            pool.map(abs, [1])
            pool.close()
            pool.join()
        """);
    String pool = Programs.require("python3") + " pool.py ";
    String background = "sleep 99 & " + pool + "spawn";
    JsonNode result =
        bakeoff("-w 0 -r 1 --summary -", pool + "spawn", pool + "forkserver", background)
            .expect(1)
            .first();
    assertThat(result.get("caveats"))
        .filteredOn(caveat -> caveat.get("code").asText().equals("left_processes"))
        .extracting(caveat -> caveat.get("contender").asText())
        .containsExactly(background);
  }

  @Test
  void anUnmarkedChildInAnotherSessionEndsWithBakeoff() throws Exception {
    Running running = start("-r 1", "env -i setsid sleep 99 & echo $! >>pids; sleep 99");
    await("it has started", () -> !lines("pids").isEmpty());
    assertThat(alive("pids")).isNotEmpty();
    running.signal("KILL");
    await("it has ended", () -> alive("pids").isEmpty());
  }
}
