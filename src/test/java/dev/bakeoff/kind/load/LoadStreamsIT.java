package dev.bakeoff.kind.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.ScriptedHttp2Server;
import dev.bakeoff.testing.ScriptedServer;
import dev.bakeoff.testing.Servers;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The figures of streamed replies, against servers that send on cue. */
@Tag("alone")
class LoadStreamsIT extends Servers {
  private static final String FEW = "-r 2 -n 20 -c 2 --warmup-time 0 ";
  private static final String HEAD =
      "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n";
  private static final String END = "0\r\n\r\n";

  private static String chunk(String text) {
    return text.isEmpty() ? "" : Integer.toHexString(text.length()) + "\r\n" + text + "\r\n";
  }

  private String sending(int events) throws IOException {
    return url(call -> call.reply(HEAD + chunk("data: a\n\n".repeat(events)) + END));
  }

  private String endless(int atOnce) throws IOException {
    return url(
        call -> {
          call.reply(HEAD);
          for (int event = 1; ; Thread.sleep(2)) {
            StringBuilder packet = new StringBuilder();
            for (int i = 0; i < atOnce; i++) {
              packet.append("data: ").append(event++).append("\r\n\r\n");
            }
            call.reply(chunk(packet.toString()));
          }
        });
  }

  private JsonNode load(int code, String flags, String... more) throws Exception {
    return bakeoff("load --summary - " + flags, more).expect(code).first();
  }

  private static double eventsPerAnswer(JsonNode result, int contender) {
    return mean(result, contender, "events_per_second") / mean(result, contender, "throughput");
  }

  private static double average(List<Long> nanos) {
    return nanos.stream().mapToLong(Long::longValue).average().orElseThrow() / 1e9;
  }

  @Test
  void timesAreWithinFivePercentOfThoseAtWhichTheServerReallySent() throws Exception {
    List<Long> firstBytes = new CopyOnWriteArrayList<>();
    List<Long> firstEvents = new CopyOnWriteArrayList<>();
    List<Long> gaps = new CopyOnWriteArrayList<>();
    String url =
        url(
            call -> {
              // The first request is the warm-up's.
              int pause = call.number() == 0 ? 1 : 200;
              long start = System.nanoTime();
              Thread.sleep(3L * pause);
              firstBytes.add(System.nanoTime() - start);
              call.reply(HEAD + chunk(": hello\r\n\r\nevent: ping\r\ndata: {}\r\n\r\n"));
              for (List<Long> times : List.of(firstEvents, gaps)) {
                Thread.sleep(pause);
                call.reply(chunk("data: a\r"));
                Thread.sleep(2L * pause);
                times.add(System.nanoTime() - start);
                start = System.nanoTime();
                call.reply(chunk("\n\r\n"));
              }
              call.reply(chunk("data: [DONE]\r\n\r\n") + END);
              if (call.number() == 0) {
                List.of(firstBytes, firstEvents, gaps).forEach(List::clear);
              }
            });
    JsonNode result = load(0, "-r 1 -n 3 -c 1 --warmup-time 5ms", url);
    assertThat(mean(result, 0, "first_byte_mean"))
        .isCloseTo(average(firstBytes), withinPercentage(5));
    assertThat(mean(result, 0, "first_event_mean"))
        .isCloseTo(average(firstEvents), withinPercentage(5));
    assertThat(mean(result, 0, "event_gap_mean")).isCloseTo(average(gaps), withinPercentage(5));
    assertThat(mean(result, 0, "events_per_second"))
        .isCloseTo(2 / (average(firstEvents) + average(gaps)), withinPercentage(5));
  }

  @Test
  void maxEventsEndsAnEndlessStreamAtTheSameByteWhateverThePackets() throws Exception {
    String[] urls = {endless(1), endless(7)};
    JsonNode result = load(0, FEW + "--max-events 3 --same-output --expect-body 3", urls);
    assertThat(eventsPerAnswer(result, 1)).isCloseTo(3, withinPercentage(0.01));
    assertThat(each(load(1, FEW + "--max-events 3 --expect-body 4", urls), "status"))
        .containsOnly("wrong");
    assertThat(each(load(1, "-r 1 -n 1 --warmup-time 0 --request-timeout 1s", urls[0]), "reason"))
        .singleElement()
        .asString()
        .contains("its stream was still open after", "--max-events");
  }

  @Test
  void maxEventsResetsOnlyItsOwnHttp2Stream() throws Exception {
    try (ScriptedHttp2Server server = new ScriptedHttp2Server()) {
      String url =
          server.on(
              "lines",
              stream ->
                  stream
                      .headers(false, ":status", "200", "content-type", "application/x-ndjson")
                      .data(false, "1\n\n2")
                      .data(false, "\n3\n4\n"));
      JsonNode result = load(0, FEW + "--http2 --streams 3 --max-events 2 --max-errors 0", url);
      assertThat(eventsPerAnswer(result, 0)).isCloseTo(2, withinPercentage(0.01));
      assertThat(server.requests("lines")).isEqualTo(40);
    }
  }

  @Test
  void fewerEventsAreOtherWorkUnlessOnlyTheEventsAreJudged() throws Exception {
    String[] urls = {sending(10), sending(3), sending(1), sending(0)};
    JsonNode usual = load(1, FEW, urls);
    assertThat(each(usual, "status")).containsExactly("ok", "invalid", "invalid", "invalid");
    assertThat(each(usual, "reason").get(1)).contains("had 3.0 events on average");
    JsonNode byFirst = load(1, FEW + "--primary first_event_p50", urls);
    assertThat(each(byFirst, "status")).containsExactly("ok", "ok", "invalid", "failed");
    assertThat(caveats(byFirst)).contains("unequal_events", "no_events");
  }

  @Test
  void inAMixOnlyRightStreamsHaveEventsAndASavedRunHasAnyPercentile() throws Exception {
    String url =
        url(
            call -> {
              if (call.head().startsWith("GET /plain")) {
                call.reply(ScriptedServer.OK);
              } else if (call.number() % 5 == 0) {
                call.reply(HEAD.replace("200", "503") + chunk("data: a\n\n") + END);
              } else {
                Thread.sleep(30);
                call.reply(
                    "HTTP/1.1 200 OK\r\nContent-Type: application/jsonl\r\n"
                        + "Content-Length: 3\r\n\r\n1\n2");
              }
            });
    load(
        0,
        FEW + "--max-errors 50% --out run.jsonl",
        "--request",
        "GET /plain",
        "--request",
        "GET /events",
        url);
    JsonNode saved =
        bakeoff("report run.jsonl --primary first_event_p10 --summary -").expect(0).first();
    assertThat(mean(saved, 0, "first_event_p10")).isGreaterThanOrEqualTo(0.03);
    assertThat(mean(saved, 0, "event_gap_max")).isZero();
  }

  @Test
  void aLimitOnEventsNeedsAStream() throws Exception {
    String plain = url(call -> call.reply(ScriptedServer.OK));
    JsonNode result = load(1, FEW + "--slo first_event_p99<9s", sending(1), plain);
    assertThat(each(result, "status")).containsExactly("ok", "failed");
    assertThat(each(result, "reason").get(1)).contains("no reply was a stream");
    assertThat(each(load(1, FEW + "--primary first_event_p50", plain), "reason").get(0))
        .contains("no reply was a stream", "text/event-stream");
    bakeoff("load --query select --primary first_byte_p50 jdbc:sqlite::memory:")
        .expectRefusal("--primary first_byte_p50 does not apply to jdbc");
    bakeoff("load --query select --max-events 1 jdbc:sqlite::memory:")
        .expectRefusal("--max-events does not apply to jdbc");
  }
}
