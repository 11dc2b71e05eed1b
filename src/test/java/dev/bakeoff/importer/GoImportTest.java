package dev.bakeoff.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.bakeoff.model.Status;
import dev.bakeoff.stats.CaseResult;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GoImportTest extends Importing {
  private static String thrice(String name, String figures) {
    return (name + "\t100\t" + figures + "\n").repeat(3);
  }

  private static String timed(String... names) {
    return String.join("", List.of(names).stream().map(name -> thrice(name, "5 ns/op")).toList());
  }

  @Test
  void benchmarksPairByPackageAndTheRestAreSaid() throws IOException {
    List<CaseResult> cases = cases(fixture("go-old.txt"), fixture("go-two-packages.txt"));
    assertThat(cases.get(0).comparisons().get(0).estimate())
        .isCloseTo(1.976, withinPercentage(0.1));
    assertThat(cases.get(1).header().label()).isEqualTo("benchmark=shop/tax.BenchmarkTotal-8");
    assertThat(caveats(cases.get(1))).contains("unpaired_benchmark");
  }

  @Test
  void anotherCpuCountPairsWithACaveat() throws IOException {
    CaseResult result = first(fixture("go-old.txt"), fixture("go-other-cpus.txt"));
    assertThat(result.winner()).isEqualTo("a");
    assertThat(caveats(result)).contains("settings_differ");
    assertThat(
            outline(
                timed("BenchmarkA/size-10", "BenchmarkB"),
                timed("BenchmarkA/size-10-4", "BenchmarkB-4")))
        .containsExactly("BenchmarkA/size-10 [3, 3]", "BenchmarkB [3, 3]");
  }

  @Test
  void nothingPairsOnAGuess() throws IOException {
    assertThat(
            outline(
                timed("BenchmarkA/n-1", "BenchmarkA/n-2"),
                timed("BenchmarkA/n-1", "BenchmarkA/n-3")))
        .containsExactly(
            "BenchmarkA/n-1 [3, 3]",
            "BenchmarkA/n-2 [3, unsupported]",
            "BenchmarkA/n-3 [unsupported, 3]");
    assertThat(outline(timed("BenchmarkA-8"), timed("BenchmarkA-2", "BenchmarkA-4"))).hasSize(3);
    assertThat(outline("pkg: x\n" + timed("BenchmarkA"), "pkg: y\n" + timed("BenchmarkA")))
        .hasSize(2);
  }

  /** Both files are what Go printed for benchmarks that log, fail, skip and do not build. */
  @ParameterizedTest
  @ValueSource(strings = {"go-troubles.txt", "go-troubles.jsonl"})
  void resultsAreFoundAmongOutputAndFailuresAreFailed(String name) throws IOException {
    assertThat(outline(fixture(name)).stream().filter(line -> !line.contains("Skip")))
        .containsExactlyInAnyOrder(
            "BenchmarkTotal-2 [2]",
            "BenchmarkNoNl-2 [2]",
            "BenchmarkLog/size-10-2 [2]",
            "BenchmarkSub/b-2 [2]",
            "BenchmarkBad [failed]",
            "BenchmarkLate-2 [failed]",
            "BenchmarkSub/a [failed]",
            "package shop/boom [failed]",
            "package shop/broken [failed]",
            "package shop/tax [failed]");
  }

  @Test
  void aPanicFailsItsBenchmarkAndThoseThatNeverRan() throws IOException {
    String old = "pkg: p\n" + timed("BenchmarkA-8", "BenchmarkB-8", "BenchmarkC-8");
    String crashed =
        "pkg: p\n"
            + timed("BenchmarkA-8")
            + "BenchmarkB-8 \tpanic: oh\n\nexit status 2\nFAIL\tp\t1.0s\n";
    assertThat(outline(old, crashed))
        .startsWith("BenchmarkA-8 [3, 3]", "BenchmarkB-8 [3, failed]", "BenchmarkC-8 [3, failed]");
    assertThat(outline("panic: only a log line\n" + timed("BenchmarkA") + "PASS\n"))
        .containsExactly("BenchmarkA [3]");
  }

  @Test
  void aFailureWithoutItsSuffixPairsWithTheOldResult() throws IOException {
    CaseResult result =
        first(
            fixture("go-old.txt"), "--- FAIL: BenchmarkTotal\n    c_test.go:6: wrong sum\nFAIL\n");
    assertThat(result.contenders().all().get(1).status()).isEqualTo(Status.FAILED);
    assertThat(result.contenders().all().get(1).reason()).contains("wrong sum");
  }

  @Test
  void otherLinesAreIgnored() throws IOException {
    String noise =
        "[INFO] start\n"
            + "# BenchmarkA\t1\t9 ns/op\n"
            + "Benchmarking 3 4 things\n"
            + "BenchmarkA 2 workers ready\n"
            + "BenchmarkA 10 9 ns/op 4\n"
            + "    a_test.go:3: BenchmarkA 1 9 ns/op\n";
    assertThat(outline(noise + timed("BenchmarkA"))).containsExactly("BenchmarkA [3]");
  }

  @Test
  void unitLinesOfEitherFileAreObeyed() throws IOException {
    String old = "BenchmarkA 1 5 hits\n";
    assertThatThrownBy(() -> first(old, old)).hasMessageContaining("--metric hits:UNIT:higher");
    CaseResult result = first(old, "BenchmarkA 1 6 hits\nUnit hits better=higher assume=exact\n");
    assertThat(result.winner()).isEqualTo("b");
    assertThat(
            caveats(first(old, old + "BenchmarkA 1 6 hits\nUnit hits better=lower assume=exact\n")))
        .contains("not_exact");
    assertThatThrownBy(
            () -> first(old + "Unit hits better=lower\n", old + "Unit hits better=higher\n"))
        .hasMessageContaining("--metric hits:UNIT:higher");
  }

  @Test
  void configurationsAreNotPooledInSilence() throws IOException {
    assertThat(outline("commit: x\n" + timed("BenchmarkA") + "commit: y\n" + timed("BenchmarkA")))
        .containsExactly("BenchmarkA (commit=x) [3]", "BenchmarkA (commit=y) [3]");
    assertThat(caveats(first("seed: 1\nBenchmarkA 1 5 ns/op\nseed: 2\nBenchmarkA 1 5 ns/op\n")))
        .contains("mixed_settings");
  }

  @Test
  void eventsThatStopEarlyFailTheirPackage() throws IOException {
    String start = "{\"Action\":\"start\",\"Package\":\"shop/cart\"}\n";
    assertThat(outline(start + fixture("go-json.txt"))).contains("package shop/cart [failed]");
  }

  @Test
  void noOtherMetricStandsInForThePrimary() throws IOException {
    primary = "B/op";
    String sized = thrice("BenchmarkA", "5 ns/op 8 B/op");
    List<CaseResult> cases =
        cases(sized + timed("BenchmarkB"), sized + thrice("BenchmarkB", "50 ns/op"));
    assertThat(cases).allMatch(result -> result.primary().name().equals("allocated_bytes"));
    assertThat(cases.get(1).winner()).isNull();
    assertThat(caveats(cases.get(1))).contains("missing_metric");
  }
}
