package dev.bakeoff.report.export;

import static dev.bakeoff.testing.Rendered.export;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Status;
import dev.bakeoff.runner.Redaction;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.Verdict;
import dev.bakeoff.testing.Gates;
import dev.bakeoff.testing.Runs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExportTest {
  private static Runs commands() {
    return Runs.ofCommands()
        .contender("a", 1, 2, 3)
        .contender("b", 2, 4, 6)
        .rejected("c", Status.WRONG, "other output");
  }

  private static JsonNode json(String flag, Analysis analysis) throws IOException {
    return new ObjectMapper().readTree(export(flag, analysis));
  }

  private static String fields(JsonNode object) {
    return object.properties().stream().map(Map.Entry::getKey).collect(joining(" "));
  }

  @Test
  void theSummaryHasEveryDocumentedFieldEvenWhereItIsNull() throws IOException {
    Runs runs = commands().caveat(CaveatCode.PAUSED.general("m"));
    JsonNode summary = json("--summary", runs.analysis().gated(Gates.FIVE_PERCENT));
    assertThat(fields(summary)).isEqualTo("format primary gate cases overview against bisection");
    assertThat(fields(summary.at("/gate"))).isEqualTo("limit outcome reason limits");
    assertThat(fields(summary.at("/gate/limits/0")))
        .isEqualTo("metric request limit outcome reason");
    JsonNode first = summary.at("/cases/0");
    assertThat(fields(first))
        .isEqualTo(
            "parameters primary order rounds winner in_the_running contenders comparisons caveats"
                + " extended unbeaten effects machines disturbance identical explanations");
    assertThat(fields(first.at("/contenders/0")))
        .isEqualTo("name status reason absence trials dropped_after metrics requests rates");
    assertThat(fields(first.at("/contenders/0/metrics/wall_time")))
        .isEqualTo("unit better mean low high median stddev min max pooled");
    assertThat(fields(first.at("/comparisons/0")))
        .isEqualTo(
            "metric baseline contender scale ratio difference low high level verdict"
                + " rounds_needed");
    assertThat(fields(first.at("/caveats/0"))).isEqualTo("code contender message");
  }

  @Test
  void theSummaryHasTheFiguresAndVerdicts() throws IOException {
    JsonNode first = json("--summary", commands().analysis()).at("/cases/0");
    assertThat(first.at("/winner").asText()).isEqualTo("a");
    assertThat(first.at("/contenders/2/status").asText()).isEqualTo("wrong");
    assertThat(first.at("/comparisons/0/ratio").asDouble()).isCloseTo(2, within(1e-12));
    assertThat(first.at("/comparisons/0/verdict").asText()).isEqualTo("worse");
    JsonNode time = first.at("/contenders/0/metrics/wall_time");
    assertThat(time.at("/mean").asDouble()).isEqualTo(2);
    // Student's quantile for two degrees of freedom is 4.3027, and the deviation is 1.
    assertThat(time.at("/high").asDouble()).isCloseTo(2 + 4.3027 / Math.sqrt(3), within(1e-4));
  }

  @Test
  void theSummaryMasksACaveatsMessage() {
    Runs runs = commands().caveat(CaveatCode.PAUSED.general("at http://me:pw-of-export@host/"));
    assertThat(export("--summary", Analysis.of(Redaction.of(runs.run()))))
        .contains("me:***@")
        .doesNotContain("pw-of");
  }

  @Test
  void hyperfinesShapesLeaveOutAWrongContender() throws IOException {
    JsonNode results = json("--export-json", commands().analysis()).at("/results");
    assertThat(results).hasSize(2);
    assertThat(results.get(0))
        .hasToString(
            """
            {"command":"a","mean":2,"stddev":1,"median":2,"user":null,"system":null,"min":1,\
            "max":3,"times":[1,2,3],"memory_usage_byte":[],"exit_codes":[0,0,0]}\
            """);
    assertThat(export("--export-csv", commands().analysis()))
        .isEqualTo(
            """
            command,mean,stddev,median,user,system,min,max
            a,2,1,2,,,1,3
            b,4,2,4,,,2,6
            """);
  }

  @Test
  void hyperfinesShapesCarryParametersAndASingleRun() throws IOException {
    Analysis one = Runs.ofCommands().parameter("n", "8").contender("=cmd", 0.5).analysis();
    JsonNode result = json("--export-json", one).at("/results/0");
    assertThat(result.at("/parameters/n").asText()).isEqualTo("8");
    assertThat(result.at("/stddev").isNull()).isTrue();
    assertThat(export("--export-csv", one)).endsWith(",parameter_n\n'=cmd,0.5,0,0.5,,,0.5,0.5,8\n");
  }

  @Test
  void otherKindsExportEveryValueAndTheSummary() {
    Analysis load = Runs.of(Metric.count("hits")).kind("load").contender("a", 5, 6).analysis();
    assertThat(export("--export-csv", load))
        .isEqualTo(
            """
            case,round,contender,metric,value,unit,better
            ,1,a,hits,5,1,lower
            ,2,a,hits,6,1,lower
            """);
    assertThat(export("--export-json", load)).isEqualTo(export("--summary", load));
  }

  @Test
  void markdownHasHyperfinesColumnsAndEscapesNames() {
    assertThat(export("--export-markdown", commands().contender("x | y", 8, 8, 8).analysis()))
        .startsWith("| Command | Mean [s] | Min [s] | Max [s] | Relative | Verdict |")
        .contains(
            "| `a` | 2 ± 2.48 | 1 | 3 |  | baseline |",
            "A ± is the reach of a 95% interval",
            "| 4.40× (",
            "`x \\| y`")
        .contains("- c is wrong: other output");
  }

  @Test
  void aNarrowTableLeavesOutDetailsButNeverThePrimary() {
    Runs runs =
        Runs.of(Metric.count("hits").with(Metric.Trait.DETAIL))
            .kind("load")
            .also(Metric.count("swaps"), 1)
            .also(Metric.count("stalls").with(Metric.Trait.DETAIL), 1);
    assertThat(export("--export-markdown", runs.contender("a", 5).analysis()))
        .startsWith("| Contender | hits | Against baseline | Verdict | swaps |\n");
  }

  @Test
  void thePageDrawsAParetoFrontForAnyMetricsThatAskForOne() {
    Runs runs =
        Runs.of(Metric.seconds("build").with(Metric.Trait.PARETO_TIME))
            .also(Metric.bytes("binary").with(Metric.Trait.PARETO_SIZE), 9);
    assertThat(
            export(
                "--export-html",
                runs.contender("<b>old", 5).contender("b", 6).contender("c", 7).analysis()))
        .contains("binary against build, with the Pareto front", "&lt;b&gt;old")
        .doesNotContain("<b>old");
    assertThat(export("--export-html", commands().analysis())).doesNotContain("the Pareto front");
  }

  @Test
  void anEarlierJournalsTrafficIsNoLongerCalledBetter() {
    Analysis load =
        Analysis.of(JournalReader.read(Path.of("src/test/resources/journals/format-1-load.jsonl")));
    assertThat(export("--export-html", load)).contains(">bytes_received</th>");
    assertThat(load.cases().get(0).comparisons())
        .filteredOn(each -> each.metric().name().startsWith("bytes_"))
        .noneMatch(each -> each.verdict() == Verdict.BETTER || each.verdict() == Verdict.WORSE);
  }
}
