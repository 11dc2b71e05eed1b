package dev.bakeoff.kind.load;

import static dev.bakeoff.testing.ScriptedServer.OK;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.ScriptedServer;
import dev.bakeoff.testing.Servers;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A server wins only on the work that was meant, and healthy ones stay ranked. */
class LoadVerdictsIT extends Servers {
  private static final String LOAD = "load --summary - --warmup-time 0 ";
  private static final String FEW = LOAD + "-r 1 -n 8 -c 2 ";

  private final Semaphore worker = new Semaphore(1, true);
  private final ScriptedServer server = new ScriptedServer(this::answer);
  private final String url = server.url();

  LoadVerdictsIT() throws IOException {}

  @AfterEach
  void stopServer() throws IOException {
    server.close();
  }

  /** The path's last segment is a status, or says how the server works. */
  private void answer(ScriptedServer.Call call) throws Exception {
    String segment = call.head().split(" ", 3)[1].replaceFirst(".*/", "");
    switch (segment) {
      case "serial" -> {
        worker.acquire();
        Thread.sleep(20);
        worker.release();
      }
      case "slow" -> Thread.sleep(100);
      case "stall" -> Thread.sleep(call.number() == 30 ? 1000 : 0);
      default -> {}
    }
    call.reply(
        segment.matches("\\d+") ? "HTTP/1.1 " + segment + " X\r\nContent-Length: 0\r\n\r\n" : OK);
  }

  @Test
  void aRedirectIsAnErrorUnlessItIsExpectedOrWasRecorded() throws Exception {
    JsonNode result = bakeoff(FEW, url, url + "301", url + "304").expect(1).first();
    assertThat(each(result, "status")).containsExactly("ok", "failed", "failed");
    assertThat(each(result, "reason").get(1)).contains("301 is a redirect", "--expect-status");

    bakeoff(FEW + "--expect-status 3xx", url + "301", url + "302").expect(0);
    write("a.log", "::1 - - [1/Jan/2024:00:00:00 +0000] \"GET /302 HTTP/1.1\" 302 0\n");
    bakeoff(FEW + "--replay a.log --expect-body ok", url + "a", url + "b").expect(0);
  }

  @Test
  void aReplyThatSkipsThePageNeverWinsNorPasses() throws Exception {
    String flags = FEW + "--expect-status 200-304 --fail-if-worse 20% --out run.jsonl";
    JsonNode result = bakeoff(flags, url + "304", url, url + "302", url + "201").expect(1).first();
    assertThat(each(result, "status")).containsExactly("invalid", "ok", "invalid", "ok");
    assertThat(each(result, "reason").get(0)).contains("304 Not Modified", "unequal_replies");
    assertThat(bakeoff("report run.jsonl").expect(1).text()).contains("different work");
  }

  @Test
  void aServerThatIsAskedToCloseNeedNotSayThatItDoes() throws Exception {
    try (ScriptedServer silent =
        new ScriptedServer(
            call -> {
              if (call.onConnection() == 0) {
                call.reply(OK);
              } else {
                call.socket().close();
              }
            })) {
      JsonNode result =
          bakeoff(FEW + "-m POST -H", "connection: TE, Close", silent.url()).expect(0).first();
      assertThat(mean(result, 0, "error_rate")).isZero();
      assertThat(silent.requests()).isEqualTo(8);
    }
  }

  @Test
  void anErrorThatEchoesAFilledHeaderDoesNotShowIt() throws Exception {
    try (ScriptedServer echo =
        new ScriptedServer(
            call ->
                call.reply(
                    "HTTP/1.1 400 X\r\nContent-Length: %d\r\n\r\n%s"
                        .formatted(call.head().length(), call.head())))) {
      JsonNode result =
          bakeoff(FEW + "--var n=seq:1 -H", "X-Org: x7kq-{n}", echo.url()).expect(1).first();
      assertThat(each(result, "reason").get(0)).contains("X-Org: ***").doesNotContain("x7kq");
    }
  }

  @Test
  void anOverloadedServerHasFiguresButNoRatio() throws Exception {
    JsonNode result =
        bakeoff(LOAD + "-r 1 -z 500ms --rate 100", url, url + "serial").expect(1).first();
    assertThat(each(result, "status")).containsExactly("ok", "invalid");
    assertThat(each(result, "reason").get(1)).contains("cannot hold 100/s:", "--find-max-rate");
    assertThat(mean(result, 1, "requests")).isEqualTo(50);
    assertThat(result.get("comparisons")).isEmpty();
  }

  @Test
  void tooFewConnectionsAreNamedAsTheCause() throws Exception {
    JsonNode result = bakeoff(LOAD + "-r 1 -n 20 --rate 40 -c 2", url + "slow").expect(1).first();
    assertThat(each(result, "reason").get(0)).contains("2 requests at a time", "--connections");
  }

  @Test
  void neitherAStallNorSlownessIsAnOverload() throws Exception {
    bakeoff(LOAD + "-r 1 -n 50 --rate 50 -c 1", url + "stall").expect(0);
    bakeoff(LOAD + "-r 1 -z 200ms --rate 100", url + "slow").expect(0);
  }

  @Test
  void sameOutputFailsWhereEveryReplyIsEmpty() throws Exception {
    JsonNode result = bakeoff(FEW + "--same-output", url + "200", url + "201").expect(1).first();
    assertThat(each(result, "reason")).allMatch(reason -> reason.contains("compared nothing"));
  }

  @Test
  void aShardKeepsNoDigestOfASecret() throws Exception {
    write("users.csv", "name,password\nann,sunshine\n");
    String flags =
        LOAD
            + "-r 2 -n 2 -c 2 --same-output --shard 1/2 --shard-by rounds --var user=file:users.csv"
            + " --out ";
    bakeoff(flags + "name.jsonl -d {user.name}", url, url + "b").expect(0);
    bakeoff(flags + "secret.jsonl -d {user.password}", url, url + "b").expect(0);
    assertThat(read("name.jsonl")).contains("\"outputs\":{\"");
    assertThat(read("secret.jsonl")).doesNotContain("\"outputs\":{\"");
  }

  @Test
  void aScenarioThatNeverReachesAStepIsInvalid() throws Exception {
    write(
        "s.yaml",
        """
        runs: 1
        load: {requests: 4, warmup-time: 0, url: '%s', steps: [GET /a, GET /b, GET /pay]}
        contenders: {one: {connections: 1}, four: {connections: 4}}
        """
            .formatted(url));
    JsonNode result = bakeoff("study s.yaml --summary -").expect(1).first();
    assertThat(each(result, "status")).containsExactly("ok", "invalid");
  }

  @Test
  void anyPercentileCanDecideAtOnceOrAfterwards() throws Exception {
    String flags = "-r 1 -n 300 -c 2 --primary latency_p95 --out run.jsonl";
    Result run = bakeoff(LOAD + flags, url, url + "b").expect(0);
    assertThat(run.json().get("primary").asText()).isEqualTo("latency_p95");
    assertThat(mean(run.first(), 0, "latency_p95"))
        .isBetween(mean(run.first(), 0, "latency_p90"), mean(run.first(), 0, "latency_p99"));
    assertThat(caveats(run.first())).doesNotContain("thin_percentile");

    JsonNode later = bakeoff("report run.jsonl --summary - --primary latency_p995").first();
    assertThat(mean(later, 1, "latency_p995"))
        .isBetween(mean(later, 1, "latency_p99"), mean(later, 1, "latency_max"));
    assertThat(caveats(later)).contains("thin_percentile");
  }

  @Test
  void aThousandStreamsOnOneConnectionDoNotFailNginx() throws Exception {
    int port = freePort();
    nginx(
        port,
        "log_format sockets $connection; server { listen 127.0.0.1:"
            + port
            + " http2; access_log sockets.log sockets; return 200 ok; }");
    JsonNode result =
        bakeoff(LOAD + "-r 1 -n 5000 --http2 -c 1 --streams 1000 http://127.0.0.1:" + port)
            .expect(0)
            .first();
    assertThat(mean(result, 0, "error_rate")).isZero();
    await("nginx's log", () -> lines("sockets.log").size() == 5000);
    assertThat(mean(result, 0, "reconnects"))
        .isPositive()
        .isEqualTo((double) lines("sockets.log").stream().distinct().count() - 1);
  }
}
