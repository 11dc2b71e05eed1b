package dev.bakeoff.kind.load;

import static dev.bakeoff.testing.ScriptedServer.OK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.process.Launchers;
import dev.bakeoff.process.Machine;
import dev.bakeoff.testing.ScriptedServer;
import dev.bakeoff.testing.Servers;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which server {@code load} and {@code wait} reach, and what they make of its replies. */
class LoadTargetsIT extends Servers {
  private static final String LOAD = "load -r 1 -n 4 -c 1 --warmup-time 0 --summary - ";

  private void names(String hosts) throws Exception {
    environment.put("BAKEOFF_JAVA_OPTS", "-Djdk.net.hosts.file=" + write("hosts", hosts));
  }

  private static int port(ScriptedServer server) {
    return URI.create(server.url()).getPort();
  }

  @Test
  void anAtSignAfterTheHostNamesNoOtherHost() throws Exception {
    try (ScriptedServer meant = new ScriptedServer(call -> call.reply(OK));
        ScriptedServer other = new ScriptedServer(call -> call.reply(OK))) {
      String url = "http://127.0.0.1:" + port(meant) + "?mail=a@127.0.0.1:" + port(other);
      bakeoff(LOAD, url).expect(0);
      bakeoff("wait -T 30", url).expect(0);
      bakeoff("wait", "http://me:se/cret@127.0.0.1:" + port(other)).expectRefusal("me:***@");
      assertThat(List.of(meant.requests(), other.requests())).containsExactly(5, 0);
    }
  }

  @Test
  void aServerOnANamesSecondAddressIsFound() throws Exception {
    assumeTrue(Launchers.isLinux(), "needs 127.0.0.2");
    names("127.0.0.2 my_app\n127.0.0.1 my_app\n");
    try (ScriptedServer server = new ScriptedServer(call -> call.reply(OK))) {
      String address = "://my_app:" + port(server);
      bakeoff(LOAD, "http" + address).expect(0);
      bakeoff("wait -t 0 -T 30", "tcp" + address, "http" + address + "/a b|c").expect(0);
      assertThat(server.requests()).isEqualTo(5);
    }
  }

  /** The command runs each time that the look-up fails, and adds the name. */
  @Test
  void aNameThatAppearsLaterIsFoundAtTheNextAttempt() throws Exception {
    names("");
    try (ScriptedServer server = new ScriptedServer(call -> call.reply(OK))) {
      bakeoff(
              "wait -t 5 -T 30 -i 10ms",
              "tcp://db:" + port(server) + ",cmd://echo 127.0.0.1 db | tee -a hosts; false")
          .expect(0);
      assertThat(lines("hosts")).hasSize(1);
    }
  }

  @Test
  void tlsSendsTheNameAndResumesUnlessToldNotTo() throws Exception {
    int port = freePort();
    nginx(
        port,
        ("log_format tls $ssl_server_name$ssl_session_reused; server { listen 127.0.0.1:%d ssl; %s"
                + " access_log tls.log tls; return 200; }")
            .formatted(port, certificate()));
    String url = "https://localhost:" + port;
    bakeoff(LOAD + "--no-keepalive --no-tls-resume --cacert cert.pem", url).expect(0);
    bakeoff("wait -T 30 --insecure", url).expect(0);
    await("five requests in the log", () -> lines("tls.log").size() == 5);
    assertThat(lines("tls.log")).containsOnly("localhost.");
    bakeoff(LOAD + "--no-keepalive --cacert cert.pem", url).expect(0);
    assertThat(lines("tls.log")).contains("localhostr");
  }

  @Test
  void aFailedHandshakeIsOneLine() throws Exception {
    int plain = freePort();
    int secure = freePort();
    nginx(
        plain,
        "server { listen 127.0.0.1:%d; listen 127.0.0.1:%d ssl; %s }"
            .formatted(plain, secure, certificate()));
    Result run =
        bakeoff(LOAD, "https://localhost:" + plain, "https://localhost:" + secure).expect(1);
    assertThat(each(run.first(), "reason"))
        .containsExactly(
            "cannot connect: the server does not speak TLS",
            "the certificate is not trusted: no known authority signed it; give --cacert or"
                + " --insecure");
    assertThat(run.err()).doesNotContain("Exception", "netty");
  }

  @Test
  void compressedBodiesAreDecodedInBothVersionsOfHttp() throws Exception {
    int port = freePort();
    int http2 = freePort();
    nginx(
        port,
        ("server { listen 127.0.0.1:%d; listen 127.0.0.1:%d http2; gzip on; gzip_min_length 1;"
                + " gzip_types *; location /a { return 200 '{\"a\":1,\"b\":2}'; }"
                + " location /b { return 200 '{\"b\": 2, \"a\": 1.0}'; } }")
            .formatted(port, http2));
    write(
        "study.yaml",
        """
        load: {same-output: json, header: ["Accept-Encoding: gzip"], requests: 4, warmup-time: 0}
        contenders:
          one: {url: "http://127.0.0.1:%d/a"}
          two: {url: "http://127.0.0.1:%d/b", http2: true}
          bytes: {url: "http://127.0.0.1:%d/b", same-output: yes}
        """
            .formatted(port, http2, port));
    JsonNode result = bakeoff("study study.yaml -r 1 --summary -").expect(1).first();
    assertThat(each(result, "status")).containsExactly("ok", "ok", "wrong");
    assertThat(each(result, "reason").get(2)).contains("got: {\"b\": 2");
  }

  /** The body ends the request as HTTP's blank line would, which is what the server waits for. */
  @Test
  void aGatewayReplyNeedsAStatusLineOrCgiHeaders() throws Exception {
    List<String> replies =
        List.of(
            "Content-Type: text/plain\n\nfine",
            "Location: /elsewhere\r\n\r\n",
            "internal error\n\nthe app crashed",
            "Error: the database is down\n\nsorry",
            "\r\n\r\nnothing",
            "Content-Type: text/plain\nsegmentation fault\n\n");
    try (ScriptedServer server =
        new ScriptedServer(
            call -> {
              call.reply(replies.get(call.head().charAt(call.head().indexOf("/reply") + 6) - '0'));
              call.socket().close();
            })) {
      JsonNode result =
          bakeoff(
                  LOAD + "-L n 0,1,2,3,4,5 -d",
                  "\r\n\r\n",
                  "scgi://127.0.0.1:" + port(server) + "/reply{n}")
              .expect(1)
              .first();
      assertThat(each(result, "status"))
          .containsExactly("ok", "failed", "failed", "failed", "failed", "failed");
      assertThat(each(result, "reason").get(2))
          .isEqualTo(
              "4 of 4 requests (100%) went wrong: 4 got a broken reply or none\n"
                  + "the reply has no status line or CGI headers: internal error the app crashed");
      assertThat(each(result, "reason").get(1)).contains("status 302 is a redirect");
    }
  }

  @Test
  void onlyAThinCaseIsDecidedByTheMean() throws Exception {
    try (ScriptedServer server = new ScriptedServer(call -> call.reply(OK))) {
      Result run =
          bakeoff(
                  "load -r 1 --rate 5000 --accept overloaded --warmup-time 0 -L n 10,1000 -n {n}"
                      + " --out j --summary -",
                  server.url() + "a",
                  server.url() + "b")
              .expect(0);
      assertThat(run.json().get("primary").asText()).isEqualTo("latency_p99");
      assertThat(run.json().at("/cases/0/primary").asText()).isEqualTo("latency_mean");
      assertThat(run.json().at("/cases/1/primary").asText()).isEqualTo("latency_p99");
      assertThat(caveats(run.json().at("/cases/1"))).doesNotContain("thin_percentile");
    }
  }

  @Test
  void aBusyLoopBesideALoadIsNoticed() throws Exception {
    assumeTrue(Launchers.isLinux(), "needs Linux");
    int loops = (int) Math.ceil(3 * Machine.busyCores());
    assumeTrue(loops <= Runtime.getRuntime().availableProcessors(), "needs the machine's cores");
    for (int i = 0; i < loops; i++) {
      spawn("sh", "-c", "while :; do :; done");
    }
    try (ScriptedServer server = new ScriptedServer(call -> call.reply(OK))) {
      assertThat(caveats(bakeoff(LOAD + "--think-time 150ms", server.url()).expect(0).first()))
          .contains("busy_machine");
    }
  }
}
