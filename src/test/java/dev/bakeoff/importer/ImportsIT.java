package dev.bakeoff.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportsIT extends Cli {
  private JsonNode report(String... files) throws Exception {
    return bakeoff("report --summary -", files).expect(0).json();
  }

  private static String results(String name) {
    return Programs.publicData("results/" + name).toString();
  }

  private static double average(Iterable<JsonNode> values) {
    return StreamSupport.stream(values.spliterator(), false)
        .mapToDouble(JsonNode::asDouble)
        .average()
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "hyperfine-1.json,wall_time,/results/0/times,",
    "hyperfine-2.json,wall_time,/results/0/summary/time_wall_clock/mean,not_interleaved",
    "jmh.json,throughput,/0/primaryMetric/rawData/0,single_process",
    "pytest-benchmark.json,time,/benchmarks/0/stats/mean,no_samples"
  })
  void meansEqualThoseInTheFile(String name, String metric, String pointer, String caveat)
      throws Exception {
    JsonNode source = JSON.readTree(new File(results(name))).at(pointer);
    JsonNode result = report(results(name)).at("/cases/0");
    assertThat(mean(result, 0, metric))
        .isCloseTo(source.isArray() ? average(source) : source.asDouble(), withinPercentage(1e-7));
    assertThat(caveats(result)).containsAll(Stream.ofNullable(caveat).toList());
  }

  @Test
  void aPyperfProcessIsOneSampleEvenGzipped() throws Exception {
    shell("gzip <" + results("pyperf.json") + " >p.gz");
    JsonNode result = report("p.gz").at("/cases/0");
    List<JsonNode> values =
        JSON.readTree(new File(results("pyperf.json"))).at("/benchmarks/0").findValues("values");
    assertThat(each(result, "trials")).containsExactly("20");
    assertThat(mean(result, 0, "time"))
        .isCloseTo(
            values.stream().mapToDouble(ImportsIT::average).average().orElseThrow(),
            withinPercentage(1e-7));
  }

  @Test
  void oldAgainstNewIsGatedOnlyOnRequest() throws Exception {
    String[] files = {results("go-new.txt"), results("go-old.txt")};
    double expected =
        Files.readAllLines(Path.of(files[1])).stream()
            .filter(line -> line.startsWith("BenchmarkCRC32/poly=IEEE/size=15/align=0-8 "))
            .mapToDouble(line -> Double.parseDouble(line.split("\\s+")[2]))
            .average()
            .orElseThrow();
    assertThat(mean(report(files).at("/cases/0"), 1, "time"))
        .isCloseTo(expected / 1e9, withinPercentage(1e-7));
    bakeoff("report --fail-if-worse 5", files).expectRefusal("--allow-not-interleaved");
    bakeoff("report --fail-if-worse 5 --allow-not-interleaved", files).expect(3);
  }

  @Test
  void jmhForksAreSamplesAndThroughputIsBetterHigher() throws Exception {
    String template =
        "[{\"benchmark\":\"b\",\"mode\":\"thrpt\",\"forks\":3,\"primaryMetric\":{\"scoreUnit\":\"ops/ms\",\"rawData\":[[N0,N2],[N1,N3],[N0,N0]]}}]";
    JsonNode result =
        report(
                write("old", template.replace("N", "1")).toString(),
                write("new", template.replace("N", "9")).toString())
            .at("/cases/0");
    assertThat(mean(result, 0, "throughput")).isEqualTo(11_000);
    assertThat(result.get("winner").asText()).endsWith("new");
  }

  @Test
  void aTableCountsAsInterleaved() throws Exception {
    write(
        "t.csv",
        "\uFEFFResults\r\n"
            + "Round;Contender;Metric;Value;Unit\r\n"
            + "1;a;t;1,5;ms\r\n"
            + "1;b;t;3;ms\r\n\r\n"
            + "2;b;t;20;ms\r\n"
            + "2;a;t;10;ms\r\n"
            + "3;a;t;4;ms\r\n"
            + "3;b;t;8;ms\r\n"
            + "4;a;t;1;ms\r\n");
    JsonNode result = report("t.csv").at("/cases/0");
    assertThat(result.at("/comparisons/0/low").asDouble()).isCloseTo(2, within(1e-9));
    assertThat(caveats(result)).containsExactly("incomplete_rounds");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"results\": [{\"command\": \"a\", \"times\": [1,|cut short",
        "hello|not results",
        "{\"a\": 1}|not results",
        "BenchmarkA 10 4|cut short",
        "round,contender,metric,value~1,a,t,fast|line 2"
      })
  void aTruncatedOrUnknownFileGetsOneLine(String text, String cause) throws Exception {
    write("f", text.replace('~', '\n'));
    bakeoff("report f").expectRefusal(cause);
  }

  private void copyFaults() throws Exception {
    shell("cp " + ROOT.resolve("src/test/resources/faults/imports") + "/* .").expect(0);
  }

  @ParameterizedTest
  @CsvSource({
    "go-old.txt go-two-packages.txt,3",
    "go-old.txt go-other-cpus.txt,3",
    "go-old-two.txt go-failed.txt,1",
    "go-old-two.txt go-log-lines.txt,3",
    "go-old.txt go-json.txt,3",
    "jmh-two-forks-old.json jmh-two-forks-new.json,3",
    "jmh-gc-old.json jmh-gc-new.json --primary gc.alloc.rate.norm,3",
    "pytest-old.json pytest-new.json,3"
  })
  void aRegressionOrAFailureDoesNotGetThroughTheGate(String files, int code) throws Exception {
    copyFaults();
    bakeoff("report --fail-if-worse 5% --allow-not-interleaved " + files).expect(code);
  }

  @Test
  void standardInputAndPipesAreReadEvenGzipped() throws Exception {
    copyFaults();
    Files.createDirectory(dir.resolve("scratch"));
    environment.put("TMPDIR", dir.resolve("scratch").toString());
    JsonNode result =
        shell(
                "gzip <go-old.txt | "
                    + BAKEOFF
                    + " report --summary - - <(cat go-json.txt) <(gzip <go-other-cpus.txt)")
            .expect(0)
            .first();
    assertThat(result.get("winner").asText()).isEqualTo("stdin");
    assertThat(each(result, "trials")).containsExactly("6", "6", "6");
    assertThat(dir.resolve("scratch")).isEmptyDirectory();
    shell(BAKEOFF + " report - - <go-old.txt").expectRefusal("only once");
  }

  @Test
  void aPipedJournalIsReportedAsItself() throws Exception {
    String journal = ROOT.resolve("src/test/resources/journals/format-1-run.jsonl").toString();
    assertThat(shell("gzip <" + journal + " | " + BAKEOFF + " report - --summary -").json())
        .isEqualTo(bakeoff("report --summary -", journal).expect(1).json());
  }

  @Test
  void flagsSettleAnAmbiguousTable() throws Exception {
    copyFaults();
    bakeoff("report thousands-point.csv").expectRefusal("--decimal");
    JsonNode result =
        report("thousands-point.csv", "--decimal", "comma", "--metric", "Time:ms:lower")
            .at("/cases/0");
    assertThat(mean(result, 0, "time")).isCloseTo(1.252, within(1e-9));
  }
}
