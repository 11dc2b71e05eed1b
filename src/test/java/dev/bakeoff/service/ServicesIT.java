package dev.bakeoff.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.ScriptedServer;
import dev.bakeoff.testing.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way in which a service starts, dies and stops. None may leave a process. */
@Tag("alone")
class ServicesIT extends Servers {
  private static final String SLEEPER = "sleep 300 & echo $! >>pids; touch {tmp}/up";

  private void study(String start, String more, String command) throws IOException {
    write(
        "s.yaml",
        "runs: 2\ncontenders:\n  a:\n    command: "
            + command
            + "\n    services:\n      app:\n        start: |\n          echo $$ >>pids; "
            + start
            + "\n        ready: path://{tmp}/up\n        "
            + more
            + "\n  b: \"true\"\n");
  }

  private JsonNode run(int code) throws Exception {
    JsonNode result = bakeoff("study s.yaml --out j.jsonl --summary -").expect(code).first();
    assertThat(lines("pids")).isNotEmpty().noneMatch(pid -> Files.exists(Path.of("/proc", pid)));
    return result;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {SLEEPER + "; wait", "setsid " + SLEEPER, "trap '' TERM; " + SLEEPER + "; wait"})
  void wrappersDaemonsAndStubbornServersAllStop(String start) throws Exception {
    study(start, "stop-timeout: 200ms", "\"true\"");
    JsonNode result = run(0);
    assertThat(lines("pids")).hasSize(4);
    assertThat(mean(result, 0, "server_pss")).isBetween(1.0, mean(result, 0, "server_rss"));
    assertThat(mean(result, 0, "startup_time")).isPositive();
  }

  @Test
  void aServiceThatDiesFailsItsContenderWithItsLog() throws Exception {
    study("echo no database; exit 4", "", "\"true\"");
    assertThat(each(run(1), "reason"))
        .containsExactly("the service app died: exit code 4\nno database", "null");
    assertThat(read("j.logs/a-app.log")).isEqualTo("no database\n");
  }

  @Test
  void aServiceThatDiesDuringATrialFailsIt() throws Exception {
    study(SLEEPER + "; wait", "", "kill -9 $(head -1 pids); sleep 0.1");
    assertThat(each(run(1), "reason").get(0)).contains("died: killed by signal 9");
  }

  @Test
  void aServiceThatNeverGetsReadyFails() throws Exception {
    study("echo starting; sleep 300", "ready-timeout: 300ms", "\"true\"");
    assertThat(each(run(1), "reason").get(0)).contains("was not ready in 300 ms", "starting");
  }

  @Test
  void aKeptServiceStartsOnceAndGetsItsSignalAndCpus() throws Exception {
    study(
        "trap 'echo INT >got' INT; grep Cpus_allowed_list /proc/self/status >cpus; touch {tmp}/up;"
            + " sleep 300",
        "keep: true\n        stop-signal: SIGINT\n        cpus: 0",
        "\"true\"");
    assertThat(caveats(run(0))).contains("single_process");
    assertThat(lines("pids")).hasSize(1);
    assertThat(read("got") + read("cpus")).isEqualTo("INT\nCpus_allowed_list:\t0\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "KILL"})
  void servicesEndWithBakeoff(String signal) throws Exception {
    study("setsid " + SLEEPER, "", "touch running; sleep 3");
    Running running = start("study s.yaml");
    await("a trial", () -> Files.exists(dir.resolve("running")));
    running.signal(signal).expect(signal.equals("INT") ? 130 : 137);
    if (signal.equals("KILL")) {
      await("the watchdog", () -> alive("pids").isEmpty());
    }
    assertThat(alive("pids")).isEmpty();
  }

  @Test
  void aStrangerOnThePortIsNeverMeasured() throws Exception {
    try (ScriptedServer stranger = new ScriptedServer(call -> call.reply(ScriptedServer.OK))) {
      write(
          "s.yaml",
          "contenders:\n  a:\n    requests: 1\n    url: "
              + stranger.url()
              + "\n    services:\n      app:\n        start: sleep 300\n        ready: "
              + stranger.url());
      assertThat(bakeoff("study s.yaml").expect(1).text()).contains("already in use");
      assertThat(stranger.requests()).isZero();
    }
  }

  @Test
  void realPythonServersAreComparedWithTheirMemory() throws Exception {
    Programs.require("uwsgi");
    Programs.require("memcached");
    Programs.require("pgrep");
    Programs.requirePython("gunicorn", "aiohttp");
    write(
        "hello.py",
        """
        import os
        def app(env, start):
            start("200 OK", [("Content-Length", "5")])
            return [b"Hello" if os.environ["CACHE"].split(":")[1].isdigit() else b"Wrong"]
        async def aio():
            from aiohttp import web
            async def hello(request): return web.Response(text="Hello")
            application = web.Application()
            application.router.add_get("/", hello)
            return application
        """);
    write(
        "uwsgi.ini",
        "[uwsgi]\n"
            + "# {braces} stay\n"
            + "plugin = python3\n"
            + "http-socket = 127.0.0.1:{port}\n"
            + "module = hello:app\n"
            + "master = true\n"
            + "processes = 2\n"
            + "disable-logging = true\n");
    write(
        "s.yaml",
        """
        parameters: {clients: [2, 8]}
        services:
          cache:
            start: exec memcached -l 127.0.0.1 -p {port}
            user: nobody
        load:
          runs: 1
          connections: {clients}
          duration: 300ms
          warmup-time: 700ms
          expect-body: Hello
          url: http://127.0.0.1:{app.port}/
          conclude: for p in $(pgrep -g $(cat pid)); do echo $p >>pids; cat /proc/$p/smaps_rollup; done | awk '/^Pss:/ {s += $2} END {print "{\\"pss\\":" s * 1024 "}"}' >$BAKEOFF_METRICS
        contenders:
          uwsgi:
            services:
              app: &app
                start: echo $$ >pid; uwsgi {tmp}/uwsgi.ini
                templates: [uwsgi.ini]
                env: {CACHE: "127.0.0.1:{cache.port}"}
                ready: http://127.0.0.1:{port}/
                stop-timeout: 1s
          sync:
            services:
              app: {<<: *app, start: "echo $$ >pid; /usr/bin/python3 -m gunicorn -w 2 -b 127.0.0.1:{port} hello:app"}
          aiohttp:
            services:
              app: {<<: *app, start: "echo $$ >pid; /usr/bin/python3 -m gunicorn -w 1 -k aiohttp.GunicornWebWorker -b 127.0.0.1:{port} hello:aio"}
        """);
    Result run = bakeoff("study s.yaml --summary -").expect(0);
    assertThat(run.json().get("cases"))
        .hasSize(2)
        .allSatisfy(
            result -> {
              for (int i = 0; i < 3; i++) {
                assertThat(mean(result, i, "server_pss"))
                    .isCloseTo(mean(result, i, "pss"), withinPercentage(10));
                assertThat(
                        List.of(
                            mean(result, i, "throughput"),
                            mean(result, i, "latency_p50"),
                            mean(result, i, "server_cpu_per_request")))
                    .allMatch(value -> value > 0);
              }
            });
    assertThat(alive("pids")).isEmpty();
  }
}
