package dev.bakeoff.kind.suite;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.io.File;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The real JMH, on a suite that each revision compiles for itself. */
class JmhSuiteIT extends Cli {
  private static final String SUITE =
      """
      package suite;
      import java.nio.file.*;
      import org.openjdk.jmh.annotations.*;
      @Warmup(iterations = 0) @Measurement(iterations = 1, time = 20, timeUnit = java.util.concurrent.TimeUnit.MILLISECONDS)
      public class Work {
        @State(Scope.Thread) public static class Texts {
          @Param({"a b/c.*\\"\\u00e9=", "1,2"}) String text;
          @Param("only") String kind;
        }
        @State(Scope.Thread) @AuxCounters(AuxCounters.Type.EVENTS) public static class Counts {
          public int letters;
        }
        @Benchmark public Object named(Texts texts, Counts counts) {
          counts.letters = texts.text.length();
          return new long[100];
        }
        @Benchmark public void nap() throws Exception { Thread.sleep(%d); }
        @Benchmark public void napThrows() { throw new IllegalStateException("no good"); }
        @Benchmark public void %s() {}
        @Benchmark @BenchmarkMode(Mode.SingleShotTime) @Fork(jvmArgsPrepend = "-Dkey=a b")
        public void once() { if (!System.getProperty("key").equals("a b")) throw new Error(); }
        @Benchmark public void dies() { Runtime.getRuntime().halt(7); }
        @Benchmark public void hangs() throws Exception {
          Files.writeString(Path.of("pid"), "" + ProcessHandle.current().pid());
          while (true) Thread.sleep(1000);
        }
        @Benchmark @Warmup(iterations = 1000, time = 10) @Measurement(iterations = 1000, time = 10)
        public void patient() throws Exception { Thread.sleep(1); }
      }
      """;

  private static final String BUILD =
      "mkdir -p target/classes && javac -cp \"$JMH\" -d target/classes -processor"
          + " org.openjdk.jmh.generators.BenchmarkProcessor Work.java";

  private String jmh = "";

  @BeforeEach
  void findJmh() {
    Programs.require("javac");
    jmh =
        Arrays.stream(Jvm.classPath().split(File.pathSeparator))
            .filter(jar -> jar.matches(".*/(jmh-|jopt-simple|commons-math3)[^/]*\\.jar"))
            .collect(Collectors.joining(File.pathSeparator));
    environment.put("JMH", jmh);
  }

  private Result suite(String flags, String words) throws Exception {
    return bakeoff("suite jmh 'target/classes:" + jmh + "' --summary - " + flags + " -- " + words);
  }

  private static Map<String, JsonNode> byName(Result result) throws Exception {
    Map<String, JsonNode> cases = new LinkedHashMap<>();
    for (JsonNode each : result.json().get("cases")) {
      cases.put(each.at("/parameters/benchmark").asText().replace("suite.Work.", ""), each);
    }
    return cases;
  }

  @Test
  void revisionsRunTheirOwnCodeAndASlowerBenchmarkTripsTheGate() throws Exception {
    Programs.require("git");
    String commit =
        "git add Work.java; git -c user.name=t -c user.email=t@example.com commit -qm c";
    write("Work.java", SUITE.formatted(1, "gone"));
    write("build", BUILD);
    shell("git init -qb main; git add build; " + commit + "; git checkout -qb slow").expect(0);
    write("Work.java", SUITE.formatted(200, "added"));
    shell(commit).expect(0);

    Result result =
        suite(
            "--setup 'sh build' --git-rev main,HEAD -r 3 --fail-if-worse 5%", "'nap$' gone added");
    Map<String, JsonNode> cases = byName(result.expect(3));
    assertThat(cases).containsOnlyKeys("nap", "gone", "added");
    assertThat(mean(cases.get("nap"), 0, "call_time")).isBetween(0.001, 0.15);
    assertThat(mean(cases.get("nap"), 1, "call_time")).isGreaterThanOrEqualTo(0.19);
    assertThat(each(cases.get("gone"), "reason").get(1)).contains("gone");
    assertThat(each(cases.get("added"), "reason").get(0)).contains("new");
    assertThat(dir.resolve("target")).doesNotExist();
  }

  @Test
  void aForksOnlyFlagKeepsItsSpaces() throws Exception {
    write("Work.java", SUITE.formatted(1, "gone"));
    shell(BUILD).expect(0);

    assertThat(mean(suite("-r 1", "once").expect(0).first(), 0, "call_time")).isPositive();
  }

  @Test
  void awkwardParametersRunAloneAndFailuresAreNamed() throws Exception {
    write("Work.java", SUITE.formatted(1, "gone"));
    shell(BUILD).expect(0);

    Map<String, JsonNode> cases =
        byName(suite("-r 1 -z 20ms", "named Throws dies patient -wi 0").expect(1));
    String awkward = "named (kind=only, text=a b/c.*\"é=)";
    String comma = "named (kind=only, text=1,2)";
    assertThat(cases).containsOnlyKeys(awkward, comma, "napThrows", "dies", "patient");
    assertThat(mean(cases.get(awkward), 0, "letters")).isEqualTo(10);
    assertThat(mean(cases.get(comma), 0, "letters")).isEqualTo(3);
    assertThat(mean(cases.get(comma), 0, "allocated_bytes")).isGreaterThanOrEqualTo(816);
    assertThat(mean(cases.get("patient"), 0, "call_time")).isGreaterThanOrEqualTo(0.001);
    assertThat(each(cases.get("napThrows"), "reason").get(0)).contains("no good", "Work.java:");
    assertThat(each(cases.get("dies"), "reason").get(0)).contains("exit code 7");

    // A fork that compiles its main class first can outlast this timeout on a busy machine.
    JsonNode hung = suite("-r 1 --timeout 15s", "hangs").expect(1).first();
    assertThat(each(hung, "reason").get(0)).contains("timed out");
    assertThat(alive("pid")).isEmpty();

    suite("", "nap absent").expectRefusal("the pattern absent");
    suite("", "-f 3").expectRefusal("one fork");
    suite("--java no-such-java", "nap").expectRefusal("install a JDK");
    bakeoff("suite jmh").expectRefusal("target/benchmarks.jar");
  }
}
