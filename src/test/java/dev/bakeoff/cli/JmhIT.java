package dev.bakeoff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

  @TempDir static Path jars;

  @BeforeAll
  static void build() throws IOException {
    for (String name : List.of("older", "newer")) {
      Path classes = Files.createDirectory(jars.resolve(name));
      Path source =
          Files.writeString(classes.resolve("Arrays.java"), SUITE.formatted(name + "Only"));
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
  void aPatternThatMatchesNothingAndAJarThatIsNoSuiteAreRefused() throws Exception {
    jmh("@older.jar floats").expectRefusal("suite.Arrays.ints");
    jmh("@absent.jar").expectRefusal("absent.jar");
    bakeoff("functions --jmh " + ROOT + "/target/lib/bakeoff.jar").expectRefusal("no JMH suite");
  }
}
