package dev.bakeoff.report.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Status;
import dev.bakeoff.report.block.Chart;
import dev.bakeoff.report.html.HtmlChart;
import dev.bakeoff.testing.Runs;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SweepsTest {
  private static Runs step(String value, double first, double second) {
    return Runs.ofCommands()
        .parameter("n", value)
        .contender("sleep 0.00" + value, first, first, first)
        .contender("sleep 0.0" + value + "9", second, second, second);
  }

  private static Chart chart(Runs... steps) {
    List<Chart> charts = Sweeps.of(Runs.suite(List.of(steps)));
    assertThat(charts).hasSize(1);
    return charts.get(0);
  }

  private static Node data(Chart chart) {
    return Json.parse(HtmlChart.of(chart).data());
  }

  @Test
  void aSeriesFollowsItsTemplate() {
    Chart chart = chart(step("0", 1, 9), step("1", 2, 9), step("10", 3, 9));
    assertThat(chart.title()).isEqualTo("wall_time by n");
    assertThat(data(chart).get("rows").items())
        .extracting(row -> row.get("name").text())
        .containsExactly("sleep 0.00{n}", "sleep 0.0{n}9");
  }

  @Test
  void theDataHasTheFieldsThatASitesScriptReads() {
    assertThat(HtmlChart.of(chart(step("1", 1, 9), step("2", 2, 9))).data())
        .startsWith("{\"type\":\"lines\",\"unit\":\"s\",\"rows\":[{\"name\":")
        .contains("\"shortLabels\":[\"1\",\"2\"]");
  }

  @Test
  void amountsAreSortedAndARealFlipIsNamed() {
    Chart chart = chart(step("1M", 20, 9), step("5", 1, 9), step("10k", 10, 9));
    assertThat(data(chart).get("labels").texts()).containsExactly("5", "10k", "1M");
    assertThat(chart.title()).isEqualTo("wall_time by n; the winner flips to sleep 0.0{n}9 at 10k");
  }

  @Test
  void versionsKeepTheirOrder() {
    Chart chart = chart(step("3.9", 1, 9), step("3.10", 20, 9), step("3.11", 20, 9));
    assertThat(chart.title()).endsWith("flips to sleep 0.0{n}9 at 3.10");
    assertThat(data(chart(step("500m", 1, 9), step("2", 20, 9))).get("unordered").isTrue())
        .isTrue();
  }

  @Test
  void valuesWithoutAnOrderGetNoLineAndNoFlip() {
    Chart chart = chart(step("red", 1, 9), step("blue", 20, 9));
    assertThat(data(chart).get("unordered").isTrue()).isTrue();
    assertThat(chart.title()).isEqualTo("wall_time by n");
  }

  @Test
  void aLeaderThatFailsIsNoFlip() {
    Runs fine =
        Runs.ofCommands()
            .parameter("n", "1")
            .contender("a", 1, 1, 1)
            .contender("b", 2, 2, 2)
            .contender("c", 3, 3, 3);
    Runs broken =
        Runs.ofCommands()
            .parameter("n", "2")
            .rejected("a", Status.FAILED, "no")
            .contender("b", 2, 2, 2)
            .contender("c", 3, 3, 3);
    assertThat(chart(fine, broken).title()).isEqualTo("wall_time by n; a failed (✕) at 2");
  }

  @Test
  void aLeaderThatFallsBehindTwoEqualsIsMarked() {
    Chart chart =
        chart(
            Stream.of(1, 2, 8, 9)
                .map(
                    n ->
                        Runs.ofCommands()
                            .parameter("n", n.toString())
                            .contender("sleep 0.0" + n, n, n, n)
                            .contender("sleep 0.05", 5, 5, 5)
                            .contender("sleep 0.050", 5, 5, 5))
                .toArray(Runs[]::new));
    assertThat(chart.title()).isEqualTo("wall_time by n; sleep 0.0{n} loses its lead at 8");
    assertThat(data(chart).get("flips").items()).extracting(Node::integer).containsExactly(2);
  }

  @Test
  void anInvalidContenderHasNoPoint() {
    Chart chart =
        chart(
            step("1", 1, 9),
            step("2", 1, 9).caveat(CaveatCode.LAZY_RESULT.about("sleep 0.002", "It is lazy.")));
    assertThat(chart.title()).isEqualTo("wall_time by n; sleep 0.00{n} is invalid (✕) at 2");
    assertThat(data(chart).get("rows").items().get(0).get("values").items().get(1).items())
        .isEmpty();
  }

  @Test
  void amountsHaveDistancesAndVersionsHaveNone() {
    assertThat(ParameterValues.of(List.of("1M", "2_000", "64k")).amounts())
        .containsExactly(2e3, 64e3, 1e6);
    assertThat(ParameterValues.of(List.of("1.5", "2.5", "10.0")).amounts())
        .containsExactly(1.5, 2.5, 10.0);
    assertThat(ParameterValues.of(List.of("3.10", "3.11", "3.12")).amounts()).isEmpty();
  }

  @Test
  void aLongSweepIsDrawnAndTooManySeriesAreOwnedUpTo() {
    Runs[] steps = IntStream.range(0, 70).mapToObj(i -> step("" + i, 1, 9)).toArray(Runs[]::new);
    assertThat(data(chart(steps)).get("labels").items()).hasSize(70);
    Stream.of(steps)
        .forEach(step -> IntStream.range(0, 28).forEach(i -> step.contender("c" + i, 9, 9, 9)));
    assertThat(chart(steps).title()).endsWith("(only the first 24 of 30 are drawn)");
  }
}
