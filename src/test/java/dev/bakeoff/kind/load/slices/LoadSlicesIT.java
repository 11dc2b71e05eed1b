package dev.bakeoff.kind.load.slices;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.process.Proc;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.ScriptedServer;
import dev.bakeoff.testing.Servers;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers that take turns under load, and the cases in which they must not. */
@Tag("alone")
class LoadSlicesIT extends Servers {
  /** Under so wide a margin, whole trials agree with the slices however noisy the machine is. */
  private static final String SLICES =
      "load --summary - --order slices --margin 10000% -r 1 -c 1 --warmup-time 0 ";

  private static final long CREDIT_NANOS = 20_000_000;
  private static final String OWN_SERVERS =
      """
      margin: 10000%
      load: {order: slices, connections: 1, duration: 500ms, warmup-time: 0}
      contenders:
        a: &a
          url: http://127.0.0.1:{port}/s.yaml
          services:
            web:
              start: echo $$ >>pids; exec python3 -m http.server -b 127.0.0.1 {port}
              stop-timeout: 5m
        b: *a
      """;

  /** Takes a millisecond for each reply, and gives errors after this many. */
  private static ScriptedServer unhurried(int goodReplies) throws IOException {
    return new ScriptedServer(
        call -> {
          Thread.sleep(1);
          call.reply(
              call.number() < goodReplies
                  ? ScriptedServer.OK
                  : ScriptedServer.OK.replace("200 OK", "500 Broken"));
        });
  }

  private static ScriptedServer server() throws IOException {
    return new ScriptedServer(call -> call.reply(ScriptedServer.OK));
  }

  @Test
  void slicesMakeExactlyTheRequestsAskedFor() throws Exception {
    try (ScriptedServer slow = unhurried(Integer.MAX_VALUE)) {
      JsonNode result = bakeoff(SLICES + "-n 500", slow.url(), slow.url() + "b").expect(0).first();
      assertThat(result.get("order").asText()).isEqualTo("slices");
      assertThat(caveats(result)).contains("shared_slices");
      assertThat(mean(result, 0, "requests")).isEqualTo(500);
      assertThat(mean(result, 1, "requests")).isEqualTo(500);
      assertThat(mean(result, 0, "throughput")).isLessThan(1000);
    }
  }

  @ParameterizedTest
  @CsvSource({"-n 5 --rate 500, --rate", "-n 5 --prepare true, share a server", "-n 5, too short"})
  void wholeTrialsAreUsedWhereSlicesWouldMislead(String flags, String why) throws Exception {
    try (ScriptedServer server = server()) {
      JsonNode result = bakeoff(SLICES + flags, server.url(), server.url() + "b").expect(0).first();
      assertThat(result.get("order").asText()).isEqualTo("rounds");
      assertThat(result.get("caveats").toString()).contains("not_sliced", why);
    }
  }

  /**
   * In whole trials its debt holds it to its rival's pace; in slices it pays during the rival's.
   */
  @Test
  void aServerThatRepliesBeforeItWorksGetsNoSlices() throws Exception {
    AtomicLong freeAt = new AtomicLong(System.nanoTime());
    try (ScriptedServer honest = unhurried(Integer.MAX_VALUE);
        ScriptedServer hasty =
            new ScriptedServer(
                call -> {
                  TimeUnit.NANOSECONDS.sleep(freeAt.get() - System.nanoTime() - CREDIT_NANOS);
                  freeAt.set(Math.max(freeAt.get(), System.nanoTime()) + 1_100_000);
                  call.reply(ScriptedServer.OK);
                })) {
      JsonNode result =
          bakeoff(SLICES.replace("10000%", "5%") + "-z 400ms", honest.url(), hasty.url())
              .expect(0)
              .first();
      assertThat(result.get("order").asText()).isEqualTo("rounds");
      assertThat(caveats(result)).contains("not_sliced");
    }
  }

  @Test
  void aServerThatFailsInMidRoundLeavesItsRivalsTrialsWhole() throws Exception {
    try (ScriptedServer sound = unhurried(Integer.MAX_VALUE);
        ScriptedServer failing = unhurried(1050)) {
      // Its three pilots take 900 requests, so it fails halfway through the first round.
      JsonNode result =
          bakeoff(SLICES.replace("-r 1", "-r 2") + "-n 300", sound.url(), failing.url())
              .expect(1)
              .first();
      assertThat(result.get("order").asText()).isEqualTo("slices");
      assertThat(result.at("/contenders/1/status").asText()).isEqualTo("failed");
      assertThat(mean(result, 0, "requests")).isEqualTo(300);
      assertThat(sound.requests()).isEqualTo(1500);
    }
  }

  @ParameterizedTest
  @CsvSource({"throughput, slices, shared_pages", "server_pss, rounds, not_sliced"})
  void memoryThatRivalsShareNeverPassesInSilence(String primary, String order, String caveat)
      throws Exception {
    Programs.require("python3");
    write("s.yaml", "runs: 1\nprimary: " + primary + "\n" + OWN_SERVERS);
    JsonNode result = bakeoff("study s.yaml --summary -").expect(0).first();
    assertThat(result.get("order").asText()).isEqualTo(order);
    assertThat(caveats(result)).contains(caveat).doesNotContain("shared_slices");
  }

  @Test
  void cpusThatDoNotExistAreRefused() throws Exception {
    bakeoff("load --client-cpus 3-1 http://127.0.0.1:" + freePort()).expectRefusal("not a CPU");
    bakeoff("load --client-cpus 0,8000 http://127.0.0.1:" + freePort())
        .expectRefusal("--client-cpus");
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "KILL"})
  void idleServicesAreStoppedButNeverLeftSo(String signal) throws Exception {
    Programs.require("python3");
    write("s.yaml", "runs: 1000\n" + OWN_SERVERS);
    Running running = start("study s.yaml");
    await(
        "a service is stopped",
        () -> lines("pids").stream().anyMatch(pid -> Proc.state(Integer.parseInt(pid)) == 'T'));
    running.signal(signal);
    await("every service has ended", () -> alive("pids").isEmpty());
  }
}
