package dev.bakeoff.kind.load.driver;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.kind.load.driver.socket.Transport;
import dev.bakeoff.process.Proc;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.Servers;
import dev.bakeoff.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each protocol against the real thing. */
class LoadProtocolsIT extends Servers {
  private static final String LOAD = "load -r 1 -z 200ms --warmup-time 100ms -c 4 --summary - ";

  private JsonNode load(String flags, String... more) throws Exception {
    JsonNode result = bakeoff(LOAD + flags, more).expect(0).first();
    assertThat(mean(result, 0, "error_rate")).isZero();
    assertThat(mean(result, 0, "throughput")).isPositive();
    return result;
  }

  private String failure(String flags, String... more) throws Exception {
    return each(bakeoff(LOAD + flags, more).expect(1).first(), "reason").get(0);
  }

  @ParameterizedTest
  @CsvSource({"epoll,", "nio,", "epoll,--no-keepalive", "epoll,--http2"})
  void requestsAddUpToTheAccessLog(String transport, String flag) throws Exception {
    int port = freePort();
    String http2 = "--http2".equals(flag) ? " http2" : "";
    nginx(
        port,
        "keepalive_requests 100; server { listen 127.0.0.1:"
            + port
            + http2
            + "; return 200 Hello; }");
    environment.put("BAKEOFF_TRANSPORT", transport);
    long before = lines("access.log").size();
    load(
        "--out j --expect-body Hello " + requireNonNullElse(flag, ""),
        "http://127.0.0.1:" + port + "/");
    JsonNode trial = JSON.readTree(lines("j").get(1));
    assertThat(lines("access.log").size() - before)
        .isEqualTo(
            trial.at("/values/requests").asLong() + trial.at("/details/warmup_requests").asLong());
    assertThat(trial.at("/details/histogram").asText()).startsWith("HIST");
  }

  /**
   * Each trial starts and stops an event loop, so a rare fault or a leak there adds up. Fewer
   * trials still outnumber the descriptors, and that is enough for the transport that Linux does
   * not use.
   */
  @ParameterizedTest
  @CsvSource({"EPOLL, 2000", "NIO, 400"})
  void manyTrialsRunInFewDescriptors(Transport transport, int trials) throws Exception {
    int port = freePort();
    nginx(port, "server { listen 127.0.0.1:" + port + "; return 200 Hello; }");
    environment.put("BAKEOFF_TRANSPORT", Words.of(transport));
    JsonNode result =
        shell(
                "ulimit -n 256; '%s' load -r %d -n 2 -c 2 --warmup-time 0 --out j --summary - %s"
                    .formatted(BAKEOFF, trials, "http://127.0.0.1:" + port))
            .expect(0)
            .first();
    assertThat(result.get("rounds").asInt()).isEqualTo(trials);
    assertThat(lines("j").get(0)).contains(" on " + Words.of(transport));
    await("every request in the log", () -> lines("access.log").size() == 2 * trials);
  }

  @Test
  void certificatesAreVerified() throws Exception {
    int port = freePort();
    nginx(
        port,
        "server { listen 127.0.0.1:"
            + port
            + " ssl http2; "
            + certificate()
            + " return 200 $server_protocol; }");
    load("--cacert cert.pem --expect-body HTTP/1.1", "https://localhost:" + port);
    load("--insecure --http2 --expect-body HTTP/2", "https://127.0.0.1:" + port);
    assertThat(failure("", "https://localhost:" + port)).contains("not trusted", "--cacert");
    assertThat(failure("--cacert cert.pem", "https://127.0.0.1:" + port)).contains("not trusted");
  }

  @Test
  void unixSocketsAndIpv6() throws Exception {
    int port = freePort();
    boolean ipv6 = !Proc.read("/proc/net/if_inet6").isEmpty();
    nginx(
        port,
        "server { listen 127.0.0.1:"
            + port
            + "; listen unix:"
            + dir
            + "/s;"
            + (ipv6 ? " listen [::1]:" + port + ";" : "")
            + " return 200 $http_host$request_uri; }");
    load("--unix-socket s --expect-body site/a%20b", "http://site/a b");
    assumeTrue(ipv6, "this machine has no IPv6");
    load("--expect-body [::1]", "http://[::1]:" + port);
  }

  @ParameterizedTest
  @CsvSource({"uwsgi,--socket", "scgi,--scgi-socket", "fcgi,--fastcgi-socket"})
  void uwsgiSpeaksAllThreeGateways(String scheme, String flag) throws Exception {
    Programs.need(
        Files.exists(Path.of("/usr/lib/uwsgi/plugins/python3_plugin.so")), "uwsgi-plugin-python3");
    int port = freePort();
    write(
        "app.py",
        """
        def application(env, start):
            size = len(env["wsgi.input"].read())
            start("404 Not Found" if env["PATH_INFO"] == "/none" else "200 OK", [])
            return [f"{env['PATH_INFO']}?{env['QUERY_STRING']} {env.get('HTTP_X_A')} {size}.".encode()]
        """);
    write("body", "x".repeat(100_000));
    serve(
        port,
        Programs.require("uwsgi"),
        "--plugin",
        "python3",
        flag,
        "127.0.0.1:" + port,
        "--wsgi-file",
        "app.py",
        "-L");
    load(
        "--body-file body -H 'X-A: b' --expect-body '/p?q=1 b 100000.'",
        scheme + "://127.0.0.1:" + port + "/p?q=1");
    assertThat(failure("", scheme + "://127.0.0.1:" + port + "/none")).contains("status 404");
  }

  @Test
  void phpFpmRepliesWithoutAStatus() throws Exception {
    int port = freePort();
    write(
        "fpm.conf",
        "[global]\nerror_log = "
            + dir
            + "/log\n[www]\nlisten = 127.0.0.1:"
            + port
            + "\npm = static\npm.max_children = 2\n");
    write("a.php", "<?php echo 6 * $_GET['n'];");
    serve(
        port,
        Programs.require(
            Proc.list("/usr/sbin").stream()
                .filter(name -> name.startsWith("php-fpm"))
                .findFirst()
                .orElse("php-fpm")),
        "-n",
        "-F",
        "-R",
        "-y",
        dir + "/fpm.conf");
    load(
        "--expect-body 42 --cgi-param SCRIPT_FILENAME=" + dir + "/a.php",
        "fcgi://127.0.0.1:" + port + "/a.php?n=7");
    assertThat(failure("--cgi-param SCRIPT_FILENAME=/none.php", "fcgi://127.0.0.1:" + port + "/"))
        .contains("status 404");
  }

  @Test
  void zeroMq() throws Exception {
    Programs.requirePython("zmq");
    int port = freePort();
    serve(
        port,
        Programs.PYTHON,
        "-c",
        "import zmq\ns = zmq.Context().socket(zmq.REP)\ns.bind('tcp://127.0.0.1:"
            + port
            + "')\nwhile (m := s.recv()) != b'hang': s.send(m.upper())\ninput()");
    load("-d ping --expect-body PING", "zmq://127.0.0.1:" + port);
    assertThat(failure("-d hang --request-timeout 300ms", "zmq://127.0.0.1:" + port))
        .contains("4 timed out");
    assertThat(failure("", "zmq://127.0.0.1:" + freePort())).contains("connection refused");
  }

  @Test
  void postgresqlRowsAreComparedInAnyOrder() throws Exception {
    String url = startPostgresql();
    Result run =
        bakeoff(
                LOAD + "--out j --same-output --request-timeout 1s",
                url + "&password=hunter2",
                "--query",
                "select generate_series(1, 50)",
                "--query",
                "select generate_series(50, 1, -1)",
                "--query",
                "select generate_series(2, 51)",
                "--query",
                "select nothing",
                "--query",
                "select pg_sleep(30)")
            .expect(1);
    assertThat(each(run.first(), "status"))
        .containsExactly("ok", "ok", "wrong", "failed", "failed");
    assertThat(String.join("\n", each(run.first(), "reason")))
        .contains("column \"nothing\" does not exist", "4 timed out");
    assertThat(read("j") + run.text()).doesNotContain("hunter2");
  }

  @Test
  void sqliteIsIncludedAndOtherDriversCanBeAdded() throws Exception {
    assertThat(caveats(load("--expect-body 42 --query 'select 6 * 7'", "jdbc:sqlite::memory:")))
        .doesNotContain("generator_bound");
    write(
        "Mine.java",
        "public class Mine extends org.sqlite.JDBC { public boolean acceptsURL(String u) { return"
            + " u.equals(\"jdbc:mine\"); } public java.sql.Connection connect(String u,"
            + " java.util.Properties p) throws java.sql.SQLException { return"
            + " createConnection(\"jdbc:sqlite::memory:\", p); } }");
    write("META-INF/services/java.sql.Driver", "Mine\n");
    shell(
            "cp "
                + ROOT
                + "/target/lib/sqlite-jdbc-*.jar sqlite.jar && javac -cp sqlite.jar Mine.java &&"
                + " jar cf mine.jar Mine.class META-INF")
        .expect(0);
    load("--query 'select 1' --driver-jar mine.jar --driver-jar sqlite.jar", "jdbc:mine");
    bakeoff("load --query 'select 1' jdbc:mine").expectRefusal("--driver-jar");
  }
}
