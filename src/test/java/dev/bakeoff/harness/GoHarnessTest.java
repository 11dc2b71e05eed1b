package dev.bakeoff.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.Shell;
import dev.bakeoff.worker.CallMetrics;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoHarnessTest {
  private static GoWords words(String line) {
    return new GoWords(Shell.split(line));
  }

  @Test
  void wordsAreSortedAsGoTestSortsThem() {
    GoWords words =
        words(
            "-tags 'a b' -short --bench=Parse/x -size 3 -race -run ^$ -cpu 1,4 -offset -2"
                + " -ldflags '-X a.b=c' -args -v -test.skip Slow plain");
    assertThat(words.build).containsExactly("-tags=a b", "-race", "-ldflags=-X a.b=c");
    assertThat(words.program)
        .containsExactly("-test.short", "-size", "3", "-offset", "-2", "-v", "plain");
    assertThat(List.of(words.bench, words.skip)).containsExactly("Parse/x", "Slow");
    assertThat(words.cpus).containsExactly("1", "4");
  }

  @ParameterizedTest
  @CsvSource({
    "-count 5, --runs",
    "-test.benchtime=1s, --duration",
    "-args -test.count=2, --runs",
    "-cpuprofile x, slow the benchmarks",
    "-run TestParse, no tests are run",
    "-short ./pkg, packages come before --",
    "-tags, needs a value",
    "-cpu 0, counts such as"
  })
  void aWordThatWouldSpoilTheTrialsIsRefused(String line, String reason) {
    assertThatThrownBy(() -> words(line)).hasMessageContaining(reason);
  }

  @Test
  void eachLevelOfANameIsQuotedAndAnchored() {
    assertThat(GoPackage.pattern("BenchmarkA/(a|b)+[é/x\\y#01"))
        .isEqualTo("^BenchmarkA$/^\\(a\\|b\\)\\+\\[é$/^x\\\\y#01$");
  }

  @Test
  void markedOutputGivesEachNameWithoutItsCountOfCpus() {
    String output =
        """
        @=== RUN   BenchmarkA
        BenchmarkA
        no line break@=== RUN   BenchmarkA/size-2
        BenchmarkA/size-2
        x1BenchmarkA/size-2-8   \t 1\t 250.0 ns/op\t 40.00 MB/s\t 3.000 hits/op\t 16 B/op
        @=== NAME
        @=== RUN   BenchmarkA/skip
        BenchmarkA/skip
            a_test.go:9: no database
        @--- SKIP: BenchmarkA/skip
        @=== RUN   BenchmarkA/bad
        BenchmarkA/bad
            a_test.go:12: wrong sum
        @--- FAIL: BenchmarkA/bad
        @--- FAIL: BenchmarkA
        @=== RUN   BenchmarkHang
        BenchmarkHang
        """;
    List<GoListing.Section> sections = GoListing.sections(output.replace('@', '\u0016'));
    assertThat(sections.stream().filter(each -> each.outcome().isEmpty()))
        .extracting(GoListing.Section::name)
        .containsExactly("BenchmarkA", "BenchmarkHang");
    assertThat(sections.get(1).name()).isEqualTo("BenchmarkA/size-2");
    Map<Metric, Double> values = sections.get(1).outcome().orElseThrow().values();
    assertThat(values.get(CallMetrics.CALL_TIME)).isCloseTo(250e-9, within(1e-15));
    assertThat(values.keySet())
        .extracting(each -> each.name() + (each.is(Metric.Trait.UNDIRECTED) ? "?" : ""))
        .containsExactly("call_time", "throughput", "hits/op?", "allocated_bytes");
    Outcome skipped = sections.get(2).outcome().orElseThrow();
    assertThat(skipped.status()).isEqualTo(Status.UNSUPPORTED);
    assertThat(skipped.reason()).isEqualTo("it was skipped: no database");
    assertThat(sections.get(3).outcome().orElseThrow().reason())
        .isEqualTo("a_test.go:12: wrong sum");
  }

  @Test
  void aPanicIsToldByItsMessageAndNotByItsStacks() {
    String errors = "panic: boom\n\ngoroutine 7 [running]:\n" + "\t/src/a.go:1\n".repeat(40);
    Ran ran = new Ran(new Exit(2, 0, false, Map.of()), "", errors);
    assertThat(GoListing.failure(ran, "", "it")).startsWith("panic: boom\n").doesNotContain("a.go");
  }
}
