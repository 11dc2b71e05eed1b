package dev.bakeoff.kind.function;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real JMH suite, in two builds. */
class JmhIT extends Cli {
  private static final String SUITE =
      """
      package suite;
      import org.openjdk.jmh.annotations.*;
      @State(Scope.Thread) @Warmup(iterations = 0) @Measurement(iterations = 1, time = 1)
      public class Arrays {
        @Param({"10", "100"}) int size;
        @Benchmark public Object ints() { return new int[size]; }
        @Benchmark public Object longs() { return new long[size]; }
        @Benchmark public Object %s() { throw new IllegalStateException("no good"); }
      }
      """;

  private static final String BATCHES =
      """
      package suite;
      import org.openjdk.jmh.annotations.*;
      @Warmup(iterations = 0) @BenchmarkMode(Mode.SingleShotTime)
      public class Batches {
        static final boolean OWN_FLAGS_FOLLOW_OURS = java.lang.management.ManagementFactory
            .getRuntimeMXBean().getInputArguments().toString().matches(".*AlwaysPreTouch.*-Down=yes.*");
        @Benchmark @Measurement(batchSize = 100)
        public void shot() throws Exception { Thread.sleep(1); }
        @Benchmark @Measurement(batchSize = 5) @BenchmarkMode(Mode.AverageTime)
        @Fork(jvmArgsPrepend = "-Down=yes")
        public Object timed() {
          if (!OWN_FLAGS_FOLLOW_OURS) throw new Error("wrong flags");
          return new long[100];
        }
      }
      """;

  @TempDir static Path jars;

  @BeforeAll
  static void build() throws IOException {
    build("older", "Arrays.java", SUITE.formatted("olderOnly"));
    build("newer", "Arrays.java", SUITE.formatted("newerOnly"));
    build("batches", "Batches.java", BATCHES);
  }

  private static void build(String jar, String file, String text) throws IOException {
    Path classes = Files.createDirectory(jars.resolve(jar));
    Path source = Files.writeString(classes.resolve(file), text);
    run(
        "javac",
        "-cp",
        Jvm.classPath(),
        "-processor",
        "org.openjdk.jmh.generators.BenchmarkProcessor",
        "-d",
        classes.toString(),
        source.toString());
    run("jar", "cf", classes + ".jar", "-C", classes.toString(), ".");
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  private Result jmh(String flags) throws Exception {
    return bakeoff(
        "functions -r 1 -z 20ms --summary - " + flags.replace("@", "--jmh " + jars + "/"),
        "--classpath",
        Jvm.classPath());
  }

  @Test
  void inOneJarTheBenchmarksCompeteAndEachParameterIsACase() throws Exception {
    JsonNode cases = jmh("@older.jar").expect(1).json().get("cases");
    assertThat(cases.findValuesAsText("size")).contains("10", "100");
    JsonNode large = cases.get(1);
    assertThat(each(large, "name")).containsExactly("ints", "longs", "olderOnly");
    // The array takes 816 bytes. JMH's own few allocations are shared among a short trial's calls.
    assertThat(mean(large, 1, "allocated_bytes")).isBetween(815.0, 1200.0);
    assertThat(mean(large, 1, "call_time")).isBetween(1e-9, 1e-4);
    assertThat(each(large, "reason").get(2)).contains("no good", "Arrays.java:8");
  }

  @Test
  void amongJarsEachBenchmarkIsACaseAndOneWithoutAPartnerIsNamed() throws Exception {
    JsonNode cases =
        jmh("@older.jar @newer.jar -n old -n new 'ints|Only'").expect(0).json().get("cases");
    assertThat(cases)
        .hasSize(2)
        .allSatisfy(
            result -> {
              assertThat(result.at("/parameters/benchmark").asText()).isEqualTo("ints");
              assertThat(each(result, "name")).containsExactly("old", "new");
            });
    assertThat(cases.get(0).get("caveats").toString())
        .contains("unpaired_benchmark", "olderOnly", "newerOnly");
  }

  @Test
  void figuresAreOfOneCallWhateverTheBatchAndASingleShotHasNoAllocation() throws Exception {
    JsonNode cases = jmh("@batches.jar").expect(0).json().get("cases");
    JsonNode shot = cases.get(0);
    assertThat(each(shot, "name")).containsExactly("shot");
    // The whole batch sleeps for at least 0.1 s.
    assertThat(mean(shot, 0, "call_time")).isBetween(0.001, 0.099);
    assertThat(shot.at("/contenders/0/metrics").has("allocated_bytes")).isFalse();
    assertThat(mean(cases.get(1), 0, "allocated_bytes")).isBetween(815.0, 4000.0);
  }

  @Test
  void aPatternThatMatchesNothingAndAJarThatIsNoSuiteAreRefused() throws Exception {
    jmh("@older.jar floats").expectRefusal("suite.Arrays.ints");
    jmh("@absent.jar").expectRefusal("absent.jar");
    bakeoff("functions --jmh " + ROOT + "/target/lib/bakeoff.jar").expectRefusal("no JMH suite");
  }
}
