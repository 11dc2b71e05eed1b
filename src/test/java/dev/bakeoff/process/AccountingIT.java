package dev.bakeoff.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each metric is right for its trial alone, and nothing outlives a trial. */
class AccountingIT extends Cli {
  private static final String TOUCH_300_MIB = "dd if=/dev/zero of=/dev/null bs=300M count=1";

  @Test
  @Tag("alone")
  void peakMemoryIsNeitherTheJvmsNorTheLastTrials() throws Exception {
    double gnuTime =
        1024
            * Double.parseDouble(
                shell(
                        Programs.require("/usr/bin/time")
                            + " -f %M "
                            + TOUCH_300_MIB
                            + " status=none")
                    .err());
    JsonNode result = bakeoff("-r 3 --summary -", TOUCH_300_MIB, "true").expect(0).first();
    assertThat(mean(result, 0, "peak_rss")).isCloseTo(gnuTime, withinPercentage(5));
    assertThat(result.at("/contenders/1/metrics/peak_rss/max").asDouble())
        .isBetween(1.0, 3.0 * (1 << 20));
  }

  @Test
  void bytesIncludeChildrenAndExcludeTheGate() throws Exception {
    JsonNode result =
        bakeoff("-r 2 --summary -", ":", "head -c 1000000 /dev/zero | cat").expect(0).first();
    assertThat(mean(result, 0, "bytes_written")).isZero();
    assertThat(mean(result, 1, "bytes_written")).isEqualTo(2_000_000);
    assertThat(mean(result, 1, "bytes_read")).isBetween(2e6, 2.1e6);
  }

  @Test
  @Tag("alone")
  void treeMemoryAddsUpConcurrentChildren() throws Exception {
    String holder = "dd if=/dev/zero bs=60M count=1 2>/dev/null | sleep 1.5";
    JsonNode result =
        bakeoff("-r 1 --tree-memory --summary -", holder + " & " + holder + "; wait")
            .expect(0)
            .first();
    assertThat(mean(result, 0, "tree_pss") / (1 << 20)).isBetween(115.0, 135.0);
    assertThat(mean(result, 0, "peak_rss") / (1 << 20)).isBetween(60.0, 70.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-r1 true", "-r3 : :", "-r2 cat"})
  @Tag("alone")
  void trivialStudiesGiveNoNaN(String flags) throws Exception {
    Result result = bakeoff(flags + " --summary -").expect(0);
    assertThat(result.text()).doesNotContain("NaN", "Infinity");
    assertThat(caveats(result.first()))
        .isSubsetOf("near_launch_cost", "busy_machine", "heavy_tail");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gated", "portable"})
  @Tag("alone")
  void aTimeoutLeavesNoProcess(String launcher) throws Exception {
    environment.put("BAKEOFF_LAUNCHER", launcher);
    JsonNode result =
        bakeoff("-r 3 --timeout 1s --summary -", "sleep 999 & echo $! >>pids; wait", "true")
            .expect(1)
            .first();
    assertThat(each(result, "reason")).containsExactly("timed out after 1 s", "null");
    assertThat(alive("pids")).isEmpty();
  }

  @Test
  @Tag("alone")
  void aDetachedGrandchildDiesButWhatSetupStartedLives() throws Exception {
    bakeoff(
            "-r 3 --accept left_processes -s",
            "setsid sleep 30 & echo $! >kept",
            "--check",
            "! kill -0 $(tail -1 pids) && kill -0 $(cat kept)",
            "setsid sleep 999 & echo $! >>pids; sleep 0.05")
        .expect(0);
    assertThat(alive("pids")).isEmpty();
    assertThat(alive("kept")).hasSize(1);
    shell("kill $(cat kept)");
  }

  @Test
  void twoGigabytesOfOutputFitInASmallHeap() throws Exception {
    environment.put("BAKEOFF_JAVA_OPTS", "-Xmx32m");
    assertThat(
            each(
                bakeoff(
                        "-r 1 --same-output --summary -",
                        "head -c 2G /dev/zero",
                        "head -c 2147483648 /dev/zero")
                    .expect(0)
                    .first(),
                "status"))
        .containsExactly("ok", "ok");
  }

  @Test
  void childrenGetTheUsersBytesAndNothingOfOurs() throws Exception {
    shell(
            "env LC_ALL=C A.B=1 "
                + BAKEOFF
                + " -r 1 --output env --output fds --output bytes --output signals env 'ls"
                + " /proc/self/fd' $'printf é\\xe9' 'grep ^Sig[BI] /proc/self/status' -N")
        .expect(0);
    assertThat(lines("env")).contains("LC_ALL=C", "A.B=1");
    assertThat(lines("fds")).containsExactly("0", "1", "2", "3");
    assertThat(Files.readAllBytes(dir.resolve("bytes"))).asHexString().isEqualTo("C3A9E9");
    assertThat(lines("signals")).hasSize(2).allMatch(line -> line.endsWith("0000000"));
  }

  @Test
  void thePortableLauncherSaysWhatIsMissing() throws Exception {
    environment.put("BAKEOFF_LAUNCHER", "portable");
    Result result =
        bakeoff("-r 3 --same-output --summary -", "echo a; sleep 0.02", "echo b").expect(1);
    assertThat(result.first().at("/contenders/0/metrics").fieldNames())
        .toIterable()
        .containsExactly("wall_time");
    assertThat(mean(result.first(), 0, "wall_time")).isGreaterThan(0.02);
    assertThat(result.text()).contains("portable_launcher", "peak_rss", "echo b is wrong");
  }

  @Test
  @Tag("alone")
  void otherWorkOnTheMachineIsPointedOut() throws Exception {
    for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
      spawn("timeout", "20", "sh", "-c", "while :; do :; done");
    }
    assertThat(caveats(bakeoff("-r 5 --summary -", "sleep 0.2").first())).contains("busy_machine");
  }
}
