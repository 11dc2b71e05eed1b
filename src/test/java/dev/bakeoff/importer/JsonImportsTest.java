package dev.bakeoff.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.bakeoff.model.Status;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.api.Test;

class JsonImportsTest extends Importing {
  private static String json(String withApostrophes) {
    return withApostrophes.replace('\'', '"');
  }

  private static String google(String... entries) {
    return json("{'context':{},'benchmarks':[{" + String.join("},{", entries) + "}]}");
  }

  private static String aggregate(String name, String time) {
    return "'name':'BM_%s','run_name':'BM','run_type':'aggregate','aggregate_name':'%s',"
            .formatted(name, name)
        + "'repetitions':9,'time_unit':'ms','real_time':"
        + time;
  }

  private static String jmh(String mode, int threads, String score) {
    return json(
        "{'benchmark':'b','mode':'%s','threads':%d,'forks':3,'measurementIterations':5,"
                .formatted(mode, threads)
            + "'primaryMetric':{'scoreUnit':'s/op',"
            + score
            + "}}");
  }

  @Test
  void anUnknownJmhModeIsNotTakenForATime() {
    String text =
        """
        [{"benchmark": "b", "mode": "THRPT", "primaryMetric": {"scoreUnit": "ops/s", "rawData": [[1, 2]]}}]
        """;
    assertThatThrownBy(() -> first(text)).hasMessageContaining("'THRPT' is not one of thrpt");
  }

  @Test
  void googleRepetitionsAreSamplesAndAggregatesAreNot() throws IOException {
    String run =
        "'name':'BM','run_type':'iteration','time_unit':'us','real_time':2,'bytes_per_second':7";
    String text =
        google(
            run,
            run,
            run,
            aggregate("mean", "2"),
            aggregate("cv", "NaN"),
            "'name':'BM_BigO','run_type':'aggregate','aggregate_name':'BigO'",
            "'name':'NaN','run_type':'iteration','error_occurred':true,'error_message':'no file'",
            "'name':'S','run_type':'iteration','skipped':true");
    assertThat(outline(text)).containsExactly("BM [3]", "NaN [failed]", "S [unsupported]");
    assertThat(mean(first(text), 0, "time")).isEqualTo(2e-6);
    assertThat(first(text).contenders().metric("bytes_per_second").orElseThrow().lowerIsBetter())
        .isFalse();
    assertThat(mean(first(fixture("google-benchmark.json")), 0, "cpu_time"))
        .isCloseTo(1e-7, withinPercentage(1e-6));
  }

  @Test
  void aSummaryIsJudgedByWelchsInterval() throws IOException {
    Comparison comparison =
        first(
                google(aggregate("mean", "10"), aggregate("stddev", "1")),
                google(aggregate("mean", "20"), aggregate("stddev", "2")))
            .comparisons()
            .get(0);
    // 2 × exp(±t × sqrt(2 × 0.1² / 9)), where SciPy gives t.isf(0.0225, 16) = 2.17466.
    assertThat(comparison.interval().low()).isCloseTo(1.80513, withinPercentage(0.001));
    assertThat(comparison.interval().high()).isCloseTo(2.21591, withinPercentage(0.001));
  }

  @Test
  void aSummaryIsComparedWithSamplesButAMeanAloneIsNot() throws IOException {
    String samples = fixture("google-benchmark.json").replace("BM_Total", "BM");
    assertThat(first(samples, google(aggregate("mean", "1"), aggregate("stddev", "0.1"))).winner())
        .isEqualTo("a");
    assertThat(first(samples, google(aggregate("mean", "1"))).winner()).isNull();
  }

  @Test
  void jmhPairsByModeAndThreadsWhateverElseTheFileHolds() throws IOException {
    String data = "'rawData':[[1],[1],[1]]";
    assertThat(
            outline(
                "[" + jmh("avgt", 4, data) + "]",
                "["
                    + String.join(
                        ",", jmh("ss", 4, data), jmh("avgt", 1, data), jmh("avgt", 4, data))
                    + "]"))
        .containsExactly(
            "b avgt (threads=4) [3, 3]",
            "b ss [unsupported, 3]",
            "b avgt (threads=1) [unsupported, 3]");
  }

  @Test
  void jmhWithoutRawDataIsJudgedByItsScoreAndError() throws IOException {
    CaseResult result =
        first(
            "[" + jmh("avgt", 1, "'score':10,'scoreError':1,'rawData':[]") + "]",
            "[" + jmh("avgt", 1, "'score':20,'scoreError':1,'rawData':[]") + "]");
    assertThat(result.winner()).isEqualTo("a");
  }

  @Test
  void twoPyperfProcessesStillGiveAVerdict() throws IOException {
    String text =
        json(
            "{'metadata':{'name':'n'},'benchmarks':[{'runs':[{'values':[N0,N1]},{'values':[N1,N2]}]}]}");
    CaseResult result = first(text.replace("N", "1"), text.replace("N", "5"));
    assertThat(result.winner()).isEqualTo("a");
    assertThat(caveats(result)).contains("single_process");
  }

  @Test
  void memoryThatHyperfineCarriedOverGetsNoVerdict() throws IOException {
    primary = "peak_rss";
    CaseResult result = first(fixture("hyperfine-memory.json"));
    assertThat(result.order()).hasSize(1);
    assertThat(caveats(result)).contains("cumulative_memory", "missing_metric");
    String rising =
        "{'results':[{'command':'small','times':[1,1,1],'memory_usage_byte':[5,5,5]},"
            + "{'command':'big','times':[1,1,1],'memory_usage_byte':[9,9,9]}]}";
    assertThat(first(json(rising)).winner()).isEqualTo("small");
  }

  @Test
  void aCommandThatFailedUnderHyperfineDoesNotWin() throws IOException {
    String text =
        json(
            "{'results':[{'command':'works','times':[9,9,9],'exit_codes':[0,0,0]},"
                + "{'command':'typo','times':[1,1,1],'exit_codes':[127,127,127]}]}");
    assertThat(first(text).contenders().all().get(1).status()).isEqualTo(Status.FAILED);
    ignoredCodes = Set.of(1);
    assertThat(first(text).contenders().all().get(1).status()).isEqualTo(Status.FAILED);
    ignoredCodes = Set.of();
    assertThat(first(text).contenders().all().get(1).status()).isEqualTo(Status.INVALID);
    assertThat(caveats(first(text))).contains("exit_codes_differ");
    ignoredCodes = Set.of(127);
    assertThat(first(text).winner()).isEqualTo("typo");
  }
}
