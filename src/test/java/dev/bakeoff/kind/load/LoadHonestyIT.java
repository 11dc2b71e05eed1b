package dev.bakeoff.kind.load;

import static dev.bakeoff.testing.ScriptedServer.OK;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.ScriptedServer;
import dev.bakeoff.testing.Servers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What counts as an error, and what the figures say, against servers that misbehave on cue. */
@Tag("alone")
class LoadHonestyIT extends Servers {
  private static final String FEW = "-r 1 -n 12 -c 2 --warmup-time 0 ";

  private String always(String reply) throws IOException {
    return url(call -> call.reply(reply));
  }

  private String thenClosing(String reply) throws IOException {
    return url(
        call -> {
          call.reply(reply);
          call.socket().close();
        });
  }

  private String after(int milliseconds) throws IOException {
    return url(
        call -> {
          Thread.sleep(milliseconds);
          call.reply(OK);
        });
  }

  private JsonNode load(int code, String flags, String... urls) throws Exception {
    return bakeoff("load --summary - " + flags, urls).expect(code).first();
  }

  @Test
  void instantErrorsNeverWin() throws Exception {
    String flaky =
        url(
            call -> {
              Thread.sleep(call.onConnection() % 2 * 20L);
              call.reply(
                  call.onConnection() % 2 == 0
                      ? "HTTP/1.1 503 Busy\r\nContent-Length: 5\r\n\r\nlater"
                      : OK);
            });
    JsonNode result = load(1, "-r 3 -n 20 -c 2 --warmup-time 0", flaky, after(20));
    assertThat(each(result, "status")).containsExactly("failed", "ok");
    assertThat(each(result, "reason").get(0)).contains("status 503: later");
    assertThat(mean(result, 0, "error_rate")).isBetween(0.4, 0.6);
    assertThat(mean(result, 0, "throughput")).isLessThanOrEqualTo(100);
    assertThat(result.at("/contenders/0/metrics/latency_p50/min").asDouble())
        .isGreaterThanOrEqualTo(0.02);
  }

  @Test
  void unusualButProperRepliesAreNoErrors() throws Exception {

    load(
        0,
        FEW + "--max-errors 0 --expect-status 2xx,304 --accept unequal_replies",
        thenClosing("HTTP/1.1 200 OK\r\n\r\nuntil the end"),
        always("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + OK),
        always("HTTP/1.1 204 No Content\r\n\r\n"),
        always("HTTP/1.1 304 Not Modified\r\nContent-Length: 99\r\n\r\n"),
        always(
            "HTTP/1.1 200 OK\r\n"
                + "Transfer-Encoding: chunked\r\n\r\n"
                + "2\r\n"
                + "ok\r\n"
                + "0\r\n"
                + "Checksum: 1\r\n\r\n"),
        url(
            call ->
                call.reply(
                    "HTTP/1.1 200 OK\r\nContent-Length: "
                        + call.number() * 9999
                        + "\r\n\r\n"
                        + "x".repeat(call.number() * 9999))));
    assertThat(scripted).extracting(ScriptedServer::requests).containsOnly(12);
    assertThat(
            mean(
                load(0, FEW + "-m HEAD", always("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n")),
                0,
                "requests"))
        .isEqualTo(12);
  }

  @Test
  void onlyAnIdempotentRequestIsRedoneOnAClosedConnection() throws Exception {
    String closesOnReuse =
        url(
            call -> {
              if (call.onConnection() == 0) {
                call.reply(OK);
              } else {
                call.socket().close();
              }
            });
    assertThat(mean(load(0, "-r 1 -n 12 -c 1 --warmup-time 0", closesOnReuse), 0, "reconnects"))
        .isEqualTo(11);
    assertThat(
            mean(
                load(1, "-r 1 -n 12 -c 1 --warmup-time 0 -m POST", closesOnReuse),
                0,
                "errors_reset"))
        .isEqualTo(6);
  }

  @Test
  void aReplyCutShortIsAnError() throws Exception {
    JsonNode result =
        load(
            1,
            FEW,
            thenClosing("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf"),
            thenClosing("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nok\r\n"),
            thenClosing("HTTP/1.1 200 OK\r\nCont"));
    assertThat(each(result, "reason"))
        .allSatisfy(reason -> assertThat(reason).contains("12 got a broken reply", "cut short"));
  }

  @Test
  void silenceEndsAtTheTimeoutAndIsCounted() throws Exception {
    JsonNode result =
        load(1, "-r 1 -z 100ms -c 3 --warmup-time 0 --request-timeout 500ms", after(60_000));
    assertThat(List.of(mean(result, 0, "errors_timeout"), mean(result, 0, "latency_max")))
        .containsExactly(3.0, 0.5);
    shell("truncate -s 64M big");
    assertThat(
            mean(
                load(
                    1,
                    "-r 1 -n 1 --warmup-time 0 --request-timeout 500ms --body-file big",
                    after(60_000)),
                0,
                "errors_timeout"))
        .isEqualTo(1);
  }

  @Test
  void aStallShowsInThePercentilesAtAFixedRate() throws Exception {
    Result run =
        bakeoff(
                "load --summary - -r 1 -z 4s --rate 200 -c 1 --warmup-time 0",
                url(
                    call -> {
                      Thread.sleep(call.number() == 200 ? 1000 : 0);
                      call.reply(OK);
                    }))
            .expect(0);
    assertThat(mean(run.first(), 0, "latency_p90")).isGreaterThan(0.5);
    assertThat(mean(run.first(), 0, "requests")).isEqualTo(800);
    assertThat(run.json().get("primary").asText()).isEqualTo("latency_mean");
    assertThat(caveats(run.first())).contains("thin_percentile");
  }

  @Test
  void doubtfulFiguresGetCaveatsAndThinPercentilesNoVerdict() throws Exception {
    JsonNode result =
        load(
            0,
            "-r 3 -z 200ms --rate 100 --warmup-time 0 --primary latency_p99",
            after(30),
            always(OK));
    assertThat(caveats(result)).contains("short_trial", "thin_percentile");
    assertThat(result.at("/comparisons/0/verdict").asText()).isEqualTo("undecided");
  }

  @Test
  void aBurstArrivesTogetherWithNothingBeforeIt() throws Exception {
    CountDownLatch all = new CountDownLatch(20);
    Result run =
        bakeoff(
                "load --summary - -r 1 --burst 20",
                url(
                    call -> {
                      all.countDown();
                      all.await();
                      call.reply(OK);
                    }))
            .expect(0);
    assertThat(run.json().get("primary").asText()).isEqualTo("latency_max");
    assertThat(scripted.get(0).requests()).isEqualTo(20);
  }

  @Test
  void slowUploadsArriveWholeAndTakeTheirTime() throws Exception {
    String echo =
        url(
            call -> {
              ByteArrayOutputStream body = new ByteArrayOutputStream();
              while (!body.toString().endsWith("\r\n0\r\n\r\n")) {
                body.write(call.socket().getInputStream().read());
              }
              call.reply(
                  body.toString().replaceAll("[^x]", "").length() == 100
                      ? OK
                      : "HTTP/1.1 400 No\r\n\r\n");
            });
    assertThat(
            mean(
                load(
                    0,
                    "-r 1 -n 2 -c 1 --warmup-time 0 --chunked --upload-rate 500B/s --upload-pause"
                        + " 300ms -d "
                        + "x".repeat(100),
                    echo),
                0,
                "latency_mean"))
        .isGreaterThanOrEqualTo(0.5);
    assertThat(
            mean(
                load(0, "-r 1 -z 250ms -c 1 --warmup-time 0 --think-time 100ms", always(OK)),
                0,
                "requests"))
        .isLessThanOrEqualTo(3);
  }

  @Test
  void wrongBodiesAreWrong() throws Exception {
    JsonNode result =
        load(
            1,
            FEW + "--same-output --expect-status 2xx",
            always(OK),
            always(OK.replace("ok", "no")),
            always(OK.replace("200", "301")));
    assertThat(each(result, "status")).containsExactly("ok", "wrong", "failed");
    assertThat(each(result, "reason").get(1)).contains("expected: ok", "got: no");
  }

  @Test
  void concludeAddsMetricsAndParametersFillFlags() throws Exception {
    JsonNode result =
        load(
            0,
            "-r 1 -L n 3,5 -n {n} --warmup-time 0 --prepare 'echo hits {n} >f' --conclude 'cat f'"
                + " --extract 'hits (?<hits>\\d+)' --metric hits::lower --primary hits",
            always(OK));
    assertThat(List.of(mean(result, 0, "requests"), mean(result, 1, "hits")))
        .containsExactly(3.0, 5.0);
  }

  @Test
  void troubleOnTheClientsSideIsNamed() throws Exception {
    String nobody = "http://127.0.0.1:" + freePort();
    assertThat(each(load(1, "-n 5", nobody), "reason"))
        .containsExactly("connection refused: nothing is listening there");
    shell("ulimit -n 256; " + BAKEOFF + " load -c 1000 " + nobody).expectRefusal("ulimit -n");
    bakeoff("load -H", "A: b\r\nC: d", nobody).expectRefusal("on one line");
    bakeoff("load localhost:80").expectRefusal("not a URL");
  }

  @Test
  void ctrlCEndsATrialAtOnce() throws Exception {
    Running running = start("load -n 5 --request-timeout 10m", after(600_000));
    await("a request", () -> scripted.get(0).requests() > 0);
    assertThat(running.signal("INT").expect(130).out()).contains("interrupted");
  }
}
