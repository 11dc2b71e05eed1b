package dev.bakeoff.kind.load.driver.redis;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.Servers;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against the real server, which also says what it was sent. */
class LoadRedisIT extends Servers {
  private static final String LOAD = "load -r 1 -c 2 --warmup-time 0 --summary - ";

  private int redis(String flags) throws Exception {
    int port = freePort();
    String server = Programs.require("redis-server");
    serve(
        port,
        "sh",
        "-c",
        "exec %s --bind 127.0.0.1 --port %d --save '' %s".formatted(server, port, flags));
    return port;
  }

  private static String url(int port) {
    return "redis://127.0.0.1:" + port;
  }

  private String ask(int port, String command) throws Exception {
    return shell(Programs.require("redis-cli") + " -p " + port + " " + command)
        .expect(0)
        .out()
        .strip();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--pipeline 1",
        "--pipeline 16",
        "--pipeline 4 --rate 5000",
        "--no-keepalive",
        "--unix-socket s"
      })
  void eachCommandIsSentOnceAndAnsweredToItsOwnUser(String flags) throws Exception {
    int port = redis("--unixsocket s");
    ask(port, "set hit here");
    JsonNode result =
        bakeoff(
                LOAD + "-n 900 --var k=pick:hit,miss " + flags,
                "--request=INCR n",
                "--request=GET hit",
                "--request=GET none:{k}",
                url(port))
            .expect(0)
            .first();
    JsonNode requests = result.at("/contenders/0/requests");
    assertThat(requests.findValuesAsText("empty_rate")).containsExactly("0", "0", "1");
    assertThat(requests.at("/0/count").asText()).isEqualTo(ask(port, "get n"));
    assertThat(mean(result, 0, "empty_rate")).isEqualTo(requests.at("/2/count").asDouble() / 900);
    assertThat(caveats(result)).contains("mostly_empty");
  }

  @Test
  void theUrlLogsInAndChoosesTheDatabaseAlsoOverTls() throws Exception {
    certificate();
    int secure = freePort();
    int port =
        redis(
            "--tls-port "
                + secure
                + " --tls-cert-file cert.pem --tls-key-file key.pem --tls-ca-cert-file cert.pem");
    ask(port, "acl setuser ann on '>p@ss/w:rd' '~*' +@all");
    environment.put("SECRET", "p@ss/w:rd");
    String flags = LOAD + "-n 50 --pipeline 3 --cacert cert.pem --cert cert.pem --key key.pem";
    String host = "@localhost:" + secure;
    Result run =
        bakeoff(
                flags + " --out j",
                "--request=INCR n",
                "rediss://ann:p%40ss%2Fw:rd" + host + "/3",
                "rediss://ann:{env.SECRET}" + host + "/4",
                "rediss://ann:mistyped" + host,
                "rediss://ann:{env.SECRET}" + host + "/99")
            .expect(1);
    assertThat(each(run.first(), "status")).containsExactly("ok", "ok", "failed", "failed");
    assertThat(each(run.first(), "reason").get(2)).startsWith("cannot connect: WRONGPASS");
    assertThat(each(run.first(), "reason").get(3)).contains("DB index is out of range");
    assertThat(ask(port, "-n 3 get n") + " " + ask(port, "-n 4 get n")).isEqualTo("50 50");
    assertThat(run.out() + run.err() + read("j")).doesNotContain("w:rd", "mistyped");
  }

  @Test
  void aCacheThatMissesIsNotRankedUnlessItsMissesAreTheQuestion() throws Exception {
    int port = redis("");
    ask(port, "set k v");
    String[] rest = {"--request=GET k", url(port), url(port) + "/1"};
    JsonNode result = bakeoff(LOAD + "-n 200 --out j", rest).expect(1).first();
    assertThat(each(result, "status")).containsExactly("ok", "invalid");
    assertThat(caveats(result)).contains("unequal_replies");
    assertThat(bakeoff("report j").out()).contains("empty_rate", "100%");
    assertThat(
            each(bakeoff("report j --primary empty_rate --summary -").expect(0).first(), "status"))
        .containsOnly("ok");
  }

  @Test
  void largeAndUnorderedRepliesAreComparedByWhatTheyHold() throws Exception {
    int port = redis("");
    ask(port, "-n 0 hset h a 1 b 2");
    ask(port, "-n 1 hset h b 2 a 1");
    ask(port, "-n 2 hset h a 2 b 1");
    write("big", "0123456789\r\n".repeat(200_000));
    JsonNode result =
        bakeoff(
                LOAD + "-n 24 --pipeline 3 --same-output",
                "--request=HGETALL h",
                "--request=ECHO @big",
                url(port),
                url(port) + "/1",
                url(port) + "/2")
            .expect(1)
            .first();
    assertThat(each(result, "status")).containsExactly("ok", "ok", "wrong");
  }

  @Test
  void aReplyThatTheLoadItselfChangesIsExplained() throws Exception {
    Result run =
        bakeoff(LOAD + "-n 20 --same-output", "--request=INCR n", url(redis(""))).expect(1);
    assertThat(each(run.first(), "reason").get(0)).contains("may have changed the data");
  }

  @Test
  void aStudyStartsItsServerAndNoPassBeginsInsideATransaction() throws Exception {
    write(
        "study.yaml",
        """
        load:
          runs: 1
          connections: 3
          duration: 200ms
          warmup-time: 50ms
          var: {id: uuid}
          before: [AUTH opensesame, SELECT 2]
          steps:
            - WATCH {id}
            - MULTI
            - SET {id} "a b"
            - GET {id}
            - {request: EXEC, capture: {value: '$[1]'}}
            - {request: 'ECHO {value}', expect-body: '"a b"', capture: {again: $}}
            - {request: 'ECHO {again}!', expect-body: '"a b!"'}
        contenders:
          a:
            url: redis://127.0.0.1:{db.port}
            services:
              db:
                start: %s --bind 127.0.0.1 --port {port} --save '' --requirepass opensesame
                ready: redis://:opensesame@127.0.0.1:{port}
        """
            .formatted(Programs.require("redis-server")));
    JsonNode result = bakeoff("study study.yaml --out j --summary -").expect(0).first();
    assertThat(mean(result, 0, "error_rate")).isZero();
    assertThat(read("j")).doesNotContain("opensesame");
  }

  @Test
  void checksAndCapturesSeeWhatAStringHolds() throws Exception {
    int port = redis("");
    write(
        "study.yaml",
        """
        load:
          runs: 1
          requests: 70
          warmup-time: 0
          steps:
            - request: |
                ECHO '{"id": 7, "name": "é😀"}'
              expect-body: '"id": 7, "name": "é😀"'
              capture: {id: $.id, name: 'regex:"name": "(.*)"'}
            - request: ECHO "\\xff\\xc3\\xa9\\x00"
              capture: {bytes: $}
            - MSET text {id}{name} copy {bytes} original "\\xff\\xc3\\xa9\\x00"
            - {request: GET text, expect-body: '"7é😀"'}
        contenders: {a: '%s'}
        """
            .formatted(url(port)));
    assertThat(mean(bakeoff("study study.yaml --summary -").expect(0).first(), 0, "error_rate"))
        .isZero();
    assertThat(ask(port, "--no-raw get copy")).isEqualTo("\"\\xff\\xc3\\xa9\\x00\"");
  }

  @Test
  void aPassThatFailsInsideItsTransactionLeavesNothingOfIt() throws Exception {
    int port = redis("");
    write(
        "study.yaml",
        """
        load:
          runs: 1
          connections: 2
          requests: 400
          warmup-time: 0
          max-errors: 100%%
          var: {what: 'pick:ENCODING,NOSUCH'}
          steps: [MULTI, INCR n, 'OBJECT {what} n', EXEC]
        contenders: {a: '%s'}
        """
            .formatted(url(port)));
    JsonNode steps =
        bakeoff("study study.yaml --summary -").expect(0).first().at("/contenders/0/requests");
    assertThat(steps.at("/0/errors").asInt()).as("MULTI inside a transaction").isZero();
    assertThat(steps.at("/2/errors").asInt()).isPositive();
    assertThat(ask(port, "get n")).isEqualTo(steps.at("/3/count").asText());
  }

  @Test
  void errorsAndTimeOutsAreCountedForEachUser() throws Exception {
    String reason =
        each(
                bakeoff(LOAD + "-n 10", "--request=NOSUCH x", url(redis(""))).expect(1).first(),
                "reason")
            .get(0);
    assertThat(reason).contains("10 got an error reply", "ERR unknown command");
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      String flags = LOAD + "-n 16 --pipeline 4 --request-timeout 200ms --request PING";
      JsonNode result = bakeoff(flags, url(silent.getLocalPort())).expect(1).first();
      assertThat(each(result, "reason").get(0)).contains("went wrong: 16 timed out\n");
    }
  }

  @Test
  void aServerThatIsLoadingIsNotReady() throws Exception {
    int first = redis("");
    ask(first, "eval \"for i = 1, 5000 do redis.call('set', i, i) end\" 0");
    ask(first, "save");
    int loading = redis("--key-load-delay 20000 --loading-process-events-interval-bytes 1024");
    bakeoff("wait " + url(first) + "/1").expect(0);
    assertThat(bakeoff("wait -t 4s -T 4s " + url(loading)).expect(1).err()).contains("LOADING");
  }
}
