package dev.bakeoff.kind.load.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli.Result;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.Servers;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Mixes, replays, scenarios and binds, against real servers. */
class LoadTrafficIT extends Servers {
  private static final String LOAD = "load --warmup-time 0 --summary - ";
  private static final String AWKWARD = "a b&c\"'";

  /** Two servers that answer with their path, log it with their port, and lack /gone. */
  private String twoNginx(String second) throws Exception {
    int port = freePort();
    int other = freePort();
    String both =
        "access_log $server_port.log paths; root .; location /gone { return 404; } location / {"
            + " return 200 $uri; }";
    nginx(
        port,
        "log_format paths '$request_method $request_uri';"
            + "server { listen 127.0.0.1:%d; %s } server { listen 127.0.0.1:%d; %s %s }"
                .formatted(
                    port,
                    both.replace("$server_port", "a"),
                    other,
                    both.replace("$server_port", "b"),
                    second));
    return " http://127.0.0.1:" + port + " http://127.0.0.1:" + other;
  }

  @Test
  void eachContenderGetsTheSameMixAndEveryReportShowsEachRequest() throws Exception {
    JsonNode result =
        bakeoff(
                LOAD
                    + "-r 2 -n 1000 --same-output --var id=zipf:1..5000 --request '9 GET"
                    + " /items/{id}' --request '1 POST /orders [{id}]' --out j --export-html r.html"
                    + " --export-markdown r.md"
                    + twoNginx(""))
            .expect(0)
            .first();
    assertThat(lines("a.log")).hasSize(2000).containsExactlyInAnyOrderElementsOf(lines("b.log"));
    int posts = Collections.frequency(lines("a.log"), "POST /orders");
    assertThat(posts).isBetween(140, 260);
    assertThat(result.at("/contenders/1/requests/1/count").asInt()).isEqualTo(posts);
    assertThat(result.at("/contenders/1/requests/1/latency_p99").asDouble()).isPositive();
    assertThat(List.of(read("r.html"), read("r.md"), bakeoff("report j").out()))
        .allMatch(report -> report.contains("POST /orders"));
  }

  @Test
  void repliesAreComparedByRequestInSlicesToo() throws Exception {
    String urls = twoNginx("location = /7 { return 200 other; }");
    JsonNode result =
        bakeoff(
                LOAD
                    + "-r 1 -z 300ms --order slices --same-output --var id=int:1..9 --request 'GET"
                    + " /{id}'"
                    + urls)
            .expect(1)
            .first();
    assertThat(each(result, "status")).containsExactly("ok", "wrong");
    assertThat(each(result, "reason").get(1)).contains("GET /7");
  }

  @Test
  void aRareRequestThatAlwaysFailsFailsTheContender() throws Exception {
    JsonNode result =
        bakeoff(
                LOAD
                    + "-r 1 -n 2000 --max-errors 5% --request '99 GET /' --request 'GET /gone'"
                    + twoNginx(""))
            .expect(1)
            .first();
    assertThat(each(result, "reason"))
        .allMatch(reason -> reason.startsWith("GET /gone always went wrong"));
  }

  @Test
  void aSearchDoesNotSettleOnARateAtWhichABrokenRequestIsNeverDrawn() throws Exception {
    JsonNode result =
        bakeoff(
                LOAD
                    + "-r 1 -z 50ms --find-max-rate --request '50 GET /' --request 'GET /gone'"
                    + twoNginx(""))
            .expect(1)
            .first();
    assertThat(each(result, "reason")).allMatch(reason -> reason.contains("GET /gone"));
  }

  @Test
  void afterAWarmUpTheSameNumbersAreMeasuredAndCompared() throws Exception {
    String urls = twoNginx("location = /9 { return 200 other; }");
    JsonNode result =
        bakeoff(
                "load --summary - -r 1 -n 10 --warmup-time 200ms --same-output --var n=seq:1"
                    + " --request 'GET /{n}'"
                    + urls)
            .expect(1)
            .first();
    assertThat(each(result, "status")).containsExactly("ok", "wrong");
  }

  @Test
  void aLogThatNginxWroteIsReplayedWithItsOwnErrors() throws Exception {
    int port = freePort();
    nginx(
        port,
        "server { listen 127.0.0.1:%d; location /gone { return 404; } location / { return 200; } }"
            .formatted(port));
    String url = " http://127.0.0.1:" + port;
    bakeoff(
            LOAD
                + "-r 1 -n 30 -c 1 --seed 1 --request 'GET /gone' --request 'POST /' --request 'GET"
                + " /a\"b'"
                + url)
        .expect(1);
    long posts = lines("access.log").stream().filter(line -> line.contains("POST")).count();
    shell("gzip <access.log >log.gz; : >access.log").expect(0);
    assertThat(bakeoff(LOAD + "-r 1 -n 30 --replay log.gz" + url).expect(0).text())
        .contains("left out " + posts + " lines");
    assertThat(read("access.log")).contains("GET /gone", "GET /a%22b").doesNotContain("POST");
  }

  @Test
  void aCurlCommandGoesToItsOwnOriginOrToTheUrlsAndItsCookieIsMasked() throws Exception {
    String[] urls = twoNginx("").strip().split(" ", -1);
    String curl = "curl '" + urls[0] + "/x?y=1' -b 'sid=zq81kkw0p' --data-raw 'a=1'";
    bakeoff(LOAD + "-r 1 -n 1 --out j --curl", curl).expect(0);
    bakeoff(LOAD + "-r 1 -n 2 " + urls[1] + " --curl", curl).expect(0);
    assertThat(read("a.log") + read("b.log")).isEqualTo("POST /x?y=1\n".repeat(3));
    assertThat(lines("b.log")).hasSize(2);
    assertThat(read("j")).doesNotContain("zq81kkw0p");
  }

  @Test
  void aLoginsTokenAndCookieReachLaterStepsAndNoFile() throws Exception {
    Programs.requirePython("django");
    Programs.require("gunicorn");
    environment.putAll(Map.of("PIN", "pin-in-the-environment", "PYTHONDONTWRITEBYTECODE", "1"));
    write("rows.csv", "text\n\"" + AWKWARD.replace("\"", "\"\"") + "\"\n");
    write(
        "app.py",
        """
        import json, secrets
        from django.conf import settings
        from django.core.wsgi import get_wsgi_application
        from django.http import JsonResponse
        from django.urls import path
        settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["*"], SECRET_KEY="x")
        users = {}
        def login(request):
            assert request.POST["pin"] == "pin-in-the-environment"
            ticket, sid = "T0K" + secrets.token_hex(), "S1D" + secrets.token_hex()
            users[ticket] = sid
            reply = JsonResponse({"ticket": ticket})
            reply.set_cookie("sid", sid)
            return reply
        def echo(request, text):
            ticket = request.headers["X-Ticket"]
            print(ticket, request.COOKIES, flush=True)
            assert users[ticket] == request.COOKIES["sid"] and json.loads(request.body) == [text]
            return JsonResponse({"text": text, "seen": [ticket, users[ticket]]})
        urlpatterns = [path("login", login), path("echo/<text>", echo)]
        application = get_wsgi_application()
        """);
    write(
        "s.yaml",
        """
        services: {app: {start: 'gunicorn -b 127.0.0.1:{port} app'}}
        load:
          url: http://127.0.0.1:{app.port}
          var: {row: 'file:rows.csv'}
          before:
            - {request: 'POST /login pin={env.PIN}', capture: {ticket: $.ticket}}
          steps:
            - &echo
              request: POST /echo/{row.text}
              header: {X-Ticket: '{ticket}'}
              body: '["{row.text}"]'
              expect-body: a b&c\\"'
        contenders:
          right: {}
          relogging: {steps: [{request: 'POST /login pin={env.PIN}', capture: {ticket: $.ticket}}, *echo]}
          lacking: {steps: [{<<: *echo, name: echo, capture: {id: $.id}}]}
        """);
    Result result =
        bakeoff(
                "study s.yaml -r 1 -n 20 -c 3 --warmup-time 0 --out j.jsonl --export-html r.html"
                    + " --summary -")
            .expect(1);
    assertThat(each(result.first(), "status")).containsExactly("ok", "ok", "wrong");
    assertThat(each(result.first(), "reason").get(2))
        .contains("nothing to capture for {id} at $.id");
    assertThat(result.text() + shell("cat j.jsonl j.logs/*").expect(0).out())
        .contains("sid")
        .doesNotContain("T0K", "S1D", "pin-in");
  }

  @Test
  void valuesAreBoundInAScriptAtAPostgresqlUrl() throws Exception {
    String jdbc = startPostgresql();
    String url = jdbc.replace("jdbc:postgresql://", "postgresql://me@").replace("?user=me", "");
    String psql = Programs.require("psql") + " -At " + url + " -c ";
    shell(psql + "'create table t (n int, s text)'").expect(0);
    bakeoff(
            LOAD + "-r 1 -n 30 -c 3 --var n=seq:1 " + url + " --var",
            "s=pick:" + AWKWARD,
            "--query",
            "insert into t values (:n, :s); select '{}'::jsonb ? s, ':n' from t where n = :n")
        .expect(0);
    assertThat(shell(psql + "'select sum(n), s from t group by s'").out())
        .isEqualTo("465|" + AWKWARD + "\n");
    JsonNode result =
        bakeoff(
                LOAD
                    + "-r 1 -n 50 --same-output --var n=int:1..30 --query 'select n from t where n"
                    + " = :n' --query 'select 2 * :n - :n' --query 'select :n + 1' "
                    + url)
            .expect(1)
            .first();
    assertThat(each(result, "status")).containsExactly("ok", "ok", "wrong");
    bakeoff(LOAD + "--var n=uuid --query 'select :nn' " + url).expectRefusal(":nn");
    bakeoff(LOAD + "--var n=uuid " + url + " --query", "select '%{n}%'")
        .expectRefusal("in SQL's quotes");
  }

  @Test
  void streamsShareConnectionsThroughTheServersLimitsAndAClientCertificateIsShown()
      throws Exception {
    int port = freePort();
    nginx(
        port,
        "log_format ids '$connection $request_uri';"
            + ("server { listen 127.0.0.1:%d ssl http2; %s ssl_verify_client on;"
                    + " ssl_client_certificate cert.pem; access_log a.log ids;"
                    + " http2_max_concurrent_streams 4; keepalive_requests 300; return 200; }")
                .formatted(port, certificate()));
    String flags =
        LOAD
            + "-r 1 -n 1000 -c 2 --http2 --streams 10 --insecure --var n=seq:1 --request 'POST"
            + " /{n}' https://shop.test:"
            + port
            + " --resolve ";
    JsonNode result =
        bakeoff(flags + "shop.test:127.0.0.1 --cert cert.pem --key key.pem").expect(0).first();
    assertThat(mean(result, 0, "error_rate")).isZero();
    assertThat(lines("a.log").stream().map(line -> line.split(" ", 2)[1]))
        .hasSize(1000)
        .doesNotHaveDuplicates();
    assertThat(lines("a.log").stream().map(line -> line.split(" ", 2)[0]).distinct())
        .hasSizeBetween(4, 6);
    bakeoff(flags + "shop.test:" + port + ":127.0.0.1").expect(1);
    bakeoff(flags + "shop.test:127.0.0.1 --cert cert.pem").expectRefusal("PKCS #8");
    bakeoff(flags + "shoq.test:127.0.0.1").expectRefusal("names no contender's host");
  }
}
