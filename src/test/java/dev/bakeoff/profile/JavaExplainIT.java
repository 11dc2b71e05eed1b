package dev.bakeoff.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.process.Jvm;
import dev.bakeoff.process.Proc;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Real JVMs. They are too slow to start for many rounds, so most of these tests look at the stacks'
 * shares, which hold on a busy machine.
 */
class JavaExplainIT extends Cli {
  private static final String WORK =
      """
      package app;
      public class Work {
        static long state = 1;
        static Object[] kept = new Object[100_000];
        static void parse(int n) { long h = state; for (int i = 0; i < n; i++) h = h * 31 + (h >>> 7) + i; state = h; }
        static void scan(int n) { long h = state; for (int i = 0; i < n; i++) h = h * 31 + (h >>> 7) + i; state = h; }
        static void render(int n) { long h = state; for (int i = 0; i < n; i++) h = h * 31 + (h >>> 7) + i; state = h; }
        static void build() { for (int i = 0; i < 20_000; i++) kept[(int) (state++ & 65535)] = new long[12]; }
        static void nap() throws Exception { Thread.sleep(2); }
        public static long run(String how) throws Exception {
          if (how.equals("renamed")) scan(200_000); else parse(how.equals("slower") ? 2_000_000 : 200_000);
          Runnable last = () -> render(200_000);
          for (int i = how.equals("oftener") ? 10 : 1; i > 0; i--) last.run();
          if (how.equals("allocates")) build();
          if (how.equals("sleeps")) nap();
          return state;
        }
        public static void main(String[] words) throws Exception {
          if (!"kept".equals(System.getProperty("own"))) System.exit(1);
          for (int i = 0; i < 100; i++) run(words[0]);
        }
      }
      """;

  private static final String SUITE =
      """
      package app;
      import org.openjdk.jmh.annotations.*;
      @State(Scope.Thread) public class Suite {
        int iterations;
        @Setup(Level.Iteration) public void count() { iterations++; }
        @Setup(Level.Invocation) public void renew() { Work.render(200_000); }
        @Benchmark public void call() throws Exception {
          if (iterations == 1) Work.scan(200_000);
          Work.parse(200_000);
          if (Boolean.getBoolean("naps")) Work.nap();
        }
      }
      """;

  private static final String SERVER =
      """
      import com.sun.net.httpserver.HttpServer;
      public class Server {
        public static void main(String[] words) throws Exception {
          var address = new java.net.InetSocketAddress("127.0.0.1", Integer.parseInt(words[0]));
          HttpServer server = HttpServer.create(address, 0);
          server.createContext("/", exchange -> {
            try { for (int i = 0; i < 10; i++) app.Work.run(words[1]); } catch (Exception e) { throw new Error(e); }
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
          });
          server.start();
        }
      }
      """;

  private static final String STACKS = " --export-stacks stacks --summary - ";

  @BeforeEach
  void compile() throws Exception {
    Programs.require("javac");
    write("app/Work.java", WORK);
    shell("javac -d classes app/Work.java").expect(0);
    environment.put("JAVA_TOOL_OPTIONS", "-Down=kept");
  }

  /** A contender's shares by stack. The contenders count from 1. */
  private Map<String, Double> shares(int contender) throws IOException {
    Map<String, Double> times = new HashMap<>();
    for (String file : Proc.list(dir + "/stacks")) {
      if (file.contains("." + contender + "-")) {
        for (String line : lines("stacks/" + file)) {
          int space = line.lastIndexOf(' ');
          times.put(line.substring(0, space), Double.valueOf(line.substring(space + 1)));
        }
      }
    }
    double total = times.values().stream().mapToDouble(Double::doubleValue).sum();
    times.replaceAll((stack, time) -> time / total);
    return times;
  }

  private double share(int contender, String part) throws IOException {
    return shares(contender).entrySet().stream()
        .filter(each -> each.getKey().contains(part))
        .mapToDouble(Map.Entry::getValue)
        .sum();
  }

  @Test
  void aSlowerMethodIsNamedInAScriptsChild() throws Exception {
    String script = "java -cp classes app.Work %s 2>&1; true";
    Result result =
        bakeoff(
            "-r 6 --same-output --explain-time 25s" + STACKS,
            script.formatted("plain"),
            script.formatted("slower"));
    assertThat(result.expect(0).first().at("/explanations/0/functions/0").toString())
        .contains("\"Work.parse\"", "\"app/Work.java\"");
    assertThat(shares(1))
        .containsKeys("(start-up)", "Work.main;Work.run;Work.lambda$run;Work.render");
  }

  @Test
  void aJvmThatLostItsAgentIsReportedAndTheVerdictStands() throws Exception {
    String script = "JAVA_TOOL_OPTIONS=-Down=kept java -cp classes app.Work ";
    Result result = bakeoff("-r 3 --explain", script + "slower", script + "oftener");
    assertThat(result.expect(0).text()).contains("Add to JAVA_TOOL_OPTIONS");
  }

  @Test
  void aFunctionsCallsCollectionsAndSleepsHaveStacksOfTheirOwn() throws Exception {
    bakeoff(
            "functions --lang java --classpath classes -r 3 -z 20ms --warmup-time 100ms"
                + " --explain-time 1s"
                + STACKS,
            "app.Work.run(\"renamed\")",
            "app.Work.run(\"oftener\")",
            "app.Work.run(\"allocates\")",
            "app.Work.run(\"sleeps\")")
        .expect(0);
    assertThat(share(1, "Work.run;Work.scan")).isBetween(0.25, 0.75);
    assertThat(share(2, "Work.render")).isGreaterThan(0.75);
    assertThat(share(3, "Work.build;(garbage collector)")).isGreaterThan(0.01);
    assertThat(share(4, "(waiting)")).isGreaterThan(0.2);
    assertThat(share(1, "Loops") + share(1, "SnippetServer") + share(1, "Work.parse")).isZero();
  }

  @Test
  void aForkOfJmhHasItsSleepButNoWarmUpOrFixture() throws Exception {
    write("app/Suite.java", SUITE);
    environment.put("ALL", Jvm.classPath());
    shell(
            "javac -cp \"classes:$ALL\" -d classes -processor"
                + " org.openjdk.jmh.generators.BenchmarkProcessor app/Suite.java")
        .expect(0);
    bakeoff(
            "suite jmh -r 3 --explain-time 1s" + STACKS,
            "--env",
            "_JAVA_OPTIONS=-Dnaps={naps}",
            "-L",
            "naps",
            "false,true",
            "classes:" + Jvm.classPath(),
            "--",
            "Suite.call",
            "-wi",
            "1",
            "-w",
            "200ms",
            "-i",
            "1",
            "-r",
            "20ms")
        .expect(0);
    assertThat(share(1, "Suite.call;Work.parse")).isGreaterThan(0.7);
    assertThat(share(1, "Work.render") + share(1, "jmh")).isZero();
    assertThat(share(1, "Work.scan")).isLessThan(0.01);
    assertThat(share(2, "Suite.call;Work.nap;Thread.sleep")).isGreaterThan(0.2);
  }

  @Test
  void aServerLivesThroughTheClosingOfItsRecordings() throws Exception {
    write("Server.java", SERVER);
    shell("javac -cp classes -d classes Server.java").expect(0);
    write(
        "study.yaml",
        """
        load: {url: "http://127.0.0.1:{app.port}/", connections: 1, duration: 300ms, warmup-time: 1s}
        contenders:
          old: {services: {app: {start: "java -cp classes Server {port} oftener"}}}
          new: {services: {app: {start: "java -cp classes Server {port} slower"}}}
        """);
    bakeoff("study study.yaml -r 3 --explain-time 1s" + STACKS).expect(0);
    assertThat(share(1, "Work.render")).isGreaterThan(2 * share(1, "Work.parse"));
    assertThat(share(2, "Work.parse")).isGreaterThan(2 * share(2, "Work.render"));
  }
}
