package dev.bakeoff.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.ScriptedServer;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The new server's streams end in under half the time, but begin far later. */
class StreamVerdictIT extends Cli {
  private static final String LOAD =
      "load -c 4 -n 8 -r 5 --warmup-time 0s --accept generator_bound ";

  private ScriptedServer old;
  private ScriptedServer late;

  @BeforeEach
  void startServers() throws IOException {
    old = streaming(10, 400);
    late = streaming(150, 10);
  }

  @AfterEach
  void stopServers() throws IOException {
    old.close();
    late.close();
  }

  private static ScriptedServer streaming(int firstMillis, int gapMillis) throws IOException {
    return new ScriptedServer(
        call -> {
          if (call.head().startsWith("GET /plain")) {
            call.reply(ScriptedServer.OK);
            return;
          }
          call.reply(
              "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nContent-Length: 18\r\n\r\n");
          Thread.sleep(firstMillis);
          call.reply("data: a\n\n");
          Thread.sleep(gapMillis);
          call.reply("data: b\n\n");
        });
  }

  private Result load(String flags) throws Exception {
    return bakeoff(LOAD + flags, old.url(), late.url());
  }

  @Test
  void nobodyWinsUntilThePrimaryIsChosen() throws Exception {
    assertThat(load("--out run.jsonl --fail-if-worse 10%").expect(3).text())
        .contains("No overall winner", "mixed", "in first_event_mean")
        .containsPattern("its first event comes [\\d.]+× later");
    JsonNode saved = bakeoff("report run.jsonl --summary -").expect(0).first();
    assertThat(saved.get("winner").isNull()).isTrue();
    JsonNode chosen =
        bakeoff("report run.jsonl --primary throughput --summary -").expect(0).first();
    assertThat(chosen.get("winner").asText()).isEqualTo(each(chosen, "name").get(1));
    assertThat(bakeoff("report run.jsonl --primary first_event_mean").expect(0).text())
        .containsPattern("the end comes [\\d.]+[%×] sooner");
    bakeoff("publish run.jsonl --site site").expect(0);
    assertThat(read("site/site.json")).contains("No overall winner", "first_event_mean: ");
  }

  @Test
  void pooledShardsRememberTheChoice() throws Exception {
    load("--primary latency_mean --shard 1/2 --out a.jsonl").expect(0);
    load("--primary latency_mean --shard 2/2 --out b.jsonl").expect(0);
    assertThat(bakeoff("report a.jsonl b.jsonl").expect(0).text())
        .doesNotContain("No overall winner", "mixed")
        .containsPattern("the first event comes [\\d.]+× later");
  }

  @Test
  void aRequestOfAMixIsJudgedByItsFirstEventToo() throws Exception {
    assertThat(
            load("--request '3 GET /chat' --request 'GET /plain' --out run.jsonl").expect(0).text())
        .contains("first event against baseline")
        .containsPattern("GET /chat .* mixed");
    assertThat(
            bakeoff("report run.jsonl --fail-if-worse 'first_event_mean@GET /chat=10%'")
                .expect(3)
                .text())
        .contains("in first_event_mean for GET /chat");
  }
}
