package dev.bakeoff.kind.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.Sampled;
import dev.bakeoff.testing.ScriptedServer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What {@code --explain} samples of a study's servers, and what it says of those it cannot. */
class LoadExplainedIT extends Cli {
  private static final String ONE_ROUND = "study s.yaml -r 3 --explain-time 1ms --out run.jsonl";
  private static final String LOAD =
      """
      load:
        url: http://127.0.0.1:{app.port}/
        connections: 1
        duration: 600ms
        warmup-time: 50ms
      """;

  @BeforeEach
  void writeServer() throws Exception {
    Programs.requirePython();
    write(
        "server.py",
        """
        import http.server, os, sys, time

        def compute(seconds):
            end = time.thread_time() + seconds
            while time.thread_time() < end:
                sum(range(2000))

        def start_up(): compute(0.05)
        def for_hook(): compute(0.05)
        def parse(): compute(0.002)
        def render(): compute(float(sys.argv[2]))

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                for_hook() if self.path == "/hook" else (parse(), render(), time.sleep(0.001))
                self.wfile.write(b"HTTP/1.1 200 OK\\r\\nContent-Length: 0\\r\\n\\r\\n")
                self.close_connection = False

        print("sampled" if "BAKEOFF_SAMPLE_MICROS" in os.environ else "timed", flush=True)
        start_up()
        server = http.server.HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler)
        os.wait() if os.fork() else server.serve_forever()
        """);
  }

  private static String contenders(String first, String second, String keys) {
    return """
    contenders:
      old: {services: {app: {start: "%s server.py {port} 0"%s}}}
      new: {services: {app: {start: "%s server.py {port} 0.008"%s}}}
    """
        .formatted(first, keys, second, keys);
  }

  private Sampled sampled() {
    return Sampled.in(dir.resolve("run.jsonl"));
  }

  @Test
  void onlyTheMeasuredLoadOfAKeptForkingServerIsSampled() throws Exception {
    write(
        "hook.py",
        """
        import os, sys, urllib.request
        assert "BAKEOFF_SAMPLE_MICROS" not in os.environ
        urllib.request.urlopen(f"http://127.0.0.1:{sys.argv[1]}/hook").close()
        """);
    String hook = Programs.PYTHON + " hook.py {app.port}\n";
    write(
        "s.yaml",
        LOAD
            + ("  prepare: " + hook + "  conclude: " + hook)
            + contenders(Programs.PYTHON, Programs.PYTHON, ", keep: true"));
    bakeoff(ONE_ROUND).expect(0);
    assertThat(sampled().profiles().metric()).isEqualTo("server_cpu_per_request");
    assertThat(sampled().share(0, "parse")).isGreaterThan(0.5);
    assertThat(sampled().share(1, "render")).isGreaterThan(0.5);
    for (String absent : new String[] {"start_up", "for_hook", "(waiting)"}) {
      assertThat(sampled().share(1, absent)).as(absent).isZero();
    }
    assertThat(lines("run.logs/new-app.log")).containsExactly("timed");
  }

  @Test
  void aServerThatDropsItsEnvironmentIsNamedAndTheVerdictStands() throws Exception {
    write("s.yaml", LOAD + contenders(Programs.PYTHON, "env -i " + Programs.PYTHON, ""));
    assertThat(bakeoff(ONE_ROUND).expect(0).text())
        .contains("python3 left no samples", "keep the environment");
    assertThat(sampled().profiles().problems()).containsOnlyKeys(1);
  }

  @Test
  void theTimeInAFunctionsServiceIsItsWaiting() throws Exception {
    write(
        "s.yaml",
        """
        functions:
          lang: python
          python: %s
          order: rounds
          init: import socket; server = socket.create_connection(("127.0.0.1", {app.port}))
          code: server.sendall(b"GET / HTTP/1.1\\r\\n\\r\\n"); server.recv(99)
        """
                .formatted(Programs.PYTHON)
            + contenders(Programs.PYTHON, Programs.PYTHON, ""));
    bakeoff(ONE_ROUND).expect(0);
    assertThat(sampled().share(1, "(waiting)")).isGreaterThan(0.7);
    assertThat(sampled().share(1, "render")).isZero();
  }

  @Test
  void serversThatBakeoffDidNotStartGetAdvice() throws Exception {
    try (ScriptedServer server = new ScriptedServer(call -> call.reply(ScriptedServer.OK))) {
      Result result =
          bakeoff("load -r 3 -c 1 -n 20 --warmup-time 0s --explain", server.url(), server.url());
      assertThat(result.expect(0).text())
          .contains("--explain cannot sample these servers", "Write a study file");
    }
  }
}
