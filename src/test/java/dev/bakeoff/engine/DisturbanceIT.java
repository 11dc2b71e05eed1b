package dev.bakeoff.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import org.junit.jupiter.api.Test;

/**
 * Bakeoff shares its only CPU with a program that never stops. The contenders spend a known CPU
 * time, or sleep, so their true times do not depend on the machine's speed.
 */
class DisturbanceIT extends Cli {
  private static final String SPIN =
      """
      import threading, time
      def spin(seconds):
          end = time.thread_time() + seconds
          while time.thread_time() < end: pass
      def in_threads():
          threads = [threading.Thread(target=spin, args=(0.005,)) for _ in range(4)]
          for thread in threads: thread.start()
          for thread in threads: thread.join()
      """;

  private JsonNode besideAHog(String words) throws Exception {
    Programs.require("taskset");
    Programs.require("/usr/bin/python3");
    write("spin.py", SPIN);
    return shell(
            "taskset -pc \"$(taskset -pc $$ | grep -o '[0-9]*$')\" $$ >/dev/null; timeout 120 sh -c"
                + " 'while :; do :; done' >/dev/null 2>&1 & trap \"kill $!\" EXIT; '"
                + BAKEOFF
                + "' "
                + words
                + " --out j --summary -")
        .expect(0)
        .first();
  }

  private JsonNode functions(String snippets) throws Exception {
    return besideAHog("functions --python /usr/bin/python3 --init-file spin.py -r 3 " + snippets);
  }

  @Test
  void aFunctionIsNotChargedForItsQueueing() throws Exception {
    JsonNode result = functions("'spin(0.01)' 'spin(0.02)'");
    for (int i = 0; i < 2; i++) {
      double cpu = mean(result, i, "cpu_time");
      assertThat(cpu).isGreaterThanOrEqualTo(0.0099 * (i + 1));
      assertThat(mean(result, i, "call_time") / cpu).isBetween(0.95, 1.3);
    }
    assertThat(result.at("/disturbance/queueing_share").asDouble()).isGreaterThan(0.2);
    assertThat(bakeoff("report j").expect(0).text()).contains("spent queueing for a CPU");
  }

  @Test
  void aFunctionKeepsItsSleepAndItsThreads() throws Exception {
    JsonNode result = functions("'time.sleep(0.01)' 'in_threads()'");
    assertThat(mean(result, 0, "call_time")).isGreaterThanOrEqualTo(0.01);
    assertThat(mean(result, 0, "cpu_time")).isLessThan(0.005);
    assertThat(mean(result, 1, "call_time")).isGreaterThanOrEqualTo(0.02);
    assertThat(mean(result, 1, "cpu_time")).isGreaterThanOrEqualTo(0.0195);
    assertThat(result.at("/disturbance/queueing_share").asDouble()).isZero();
  }

  /** On one CPU a child may answer before its parent has had the time to fall asleep. */
  @Test
  void nothingIsSubtractedFromAFunctionThatHasAChild() throws Exception {
    String init = "import subprocess; cat = subprocess.Popen('cat', stdin=subprocess.PIPE)";
    assertNothingIsSubtracted(functions("--init \"" + init + "\" 'spin(0.01)'"));
  }

  @Test
  void nothingIsSubtractedFromAFunctionThatMayHaveAServer() throws Exception {
    assertNothingIsSubtracted(
        functions("--init 'import socket; s = socket.socket()' 'spin(0.01)'"));
  }

  @Test
  void nothingIsSubtractedFromACommandThatHasServices() throws Exception {
    write(
        "s.yaml",
        """
        runs: 3
        services:
          idle:
            start: exec /usr/bin/python3 -m http.server -b 127.0.0.1 {port}
        contenders:
          a: /usr/bin/python3 -B -c 'import spin; spin.spin(0.05)'
        """);
    assertNothingIsSubtracted(besideAHog("study s.yaml"));
  }

  @Test
  void theSocketThatTheJdkOpensWithAFileIsNoServer() throws Exception {
    write("init.jsh", "byte[] bytes = Files.readAllBytes(Path.of(\"spin.py\"));");
    JsonNode result =
        besideAHog("functions --lang java --init-file init.jsh -r 2 'Arrays.hashCode(bytes)'");
    assertThat(result.at("/disturbance/queueing_share").asDouble()).isPositive();
  }

  @Test
  void anOverviewSaysWhatWasLeftOut() throws Exception {
    functions("-L n 1,2,3,4,5,6,7 'spin({n} / 1000)' 'spin({n} / 500)'");
    assertThat(bakeoff("report j").expect(0).text())
        .contains("--details shows every case", "of a case's measured time was spent queueing");
  }

  @Test
  void aShortSleepStillForbidsSlicesWhenQueueingDwarfsIt() throws Exception {
    String python = " \"/usr/bin/python3 -S -B -c 'import spin; spin.spin(0.04)";
    JsonNode result =
        besideAHog("--order slices -r 2" + python + "'\"" + python + "; spin.time.sleep(0.004)'\"");
    assertThat(result.get("order").asText()).isEqualTo("rounds");
    assertThat(result.get("caveats").toString()).contains("waits instead of computing");
  }

  private static void assertNothingIsSubtracted(JsonNode result) {
    assertThat(result.at("/disturbance/queueing_share").asDouble(-1)).isZero();
  }

  @Test
  void aCommandIsNotChargedForItsQueueing() throws Exception {
    String command = " \"/usr/bin/python3 -B -c 'import spin; spin.spin(0.05)'\"";
    JsonNode result = besideAHog("-r 3 -w 1" + command + command);
    assertThat(mean(result, 1, "wall_time") / mean(result, 1, "cpu_time")).isBetween(0.95, 1.3);
    assertThat(result.at("/disturbance/queueing_share").asDouble()).isGreaterThan(0.2);
  }

  @Test
  void aCommandKeepsItsSleepAndItsChildren() throws Exception {
    String child = "/usr/bin/python3 -B -c 'import spin; spin.spin(0.05)'";
    JsonNode result = besideAHog("-r 3 'sleep 0.05' \"" + child + " & " + child + "; wait\"");
    assertThat(mean(result, 0, "wall_time")).isGreaterThanOrEqualTo(0.05);
    assertThat(mean(result, 1, "wall_time")).isGreaterThanOrEqualTo(0.1);
  }
}
