package dev.bakeoff.stats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Status;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.export.Export;
import dev.bakeoff.testing.Gates;
import dev.bakeoff.testing.Rendered;
import dev.bakeoff.testing.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OverviewTest {
  /** The rival's five rounds are this ratio times e to the -2, -1, 0, 1 and 2 hundredths. */
  private static Runs benchmark(String name, double ratio) {
    return Runs.ofCommands()
        .parameter("benchmark", name)
        .contender("old", 1, 1, 1, 1, 1)
        .contender(
            "new",
            IntStream.rangeClosed(-2, 2).mapToDouble(i -> ratio * Math.exp(i / 100.0)).toArray());
  }

  private static Analysis suite() {
    List<Runs> cases =
        new ArrayList<>(
            List.of(
                benchmark("halved", 0.5),
                benchmark("slight", 1.03),
                benchmark("slower", 1.5),
                benchmark("tripled", 3)));
    IntStream.range(0, 6).forEach(i -> cases.add(benchmark("equal" + i, 1)));
    cases.add(
        Runs.ofCommands()
            .parameter("benchmark", "crashed")
            .contender("old", 1, 1, 1)
            .rejected("new", Status.FAILED, "exit code 9"));
    return Runs.suite(cases);
  }

  @Test
  void marksAllowForTheNumberOfCases() {
    Analysis analysis = suite();
    assertThat(analysis.cases().get(1).comparisons().get(0).verdict()).isEqualTo(Verdict.WORSE);
    assertThat(Overview.of(analysis).lines())
        .extracting(
            line -> line.result().header().parameters().get("benchmark") + " " + line.mark())
        .startsWith("tripled WORSE", "slower WORSE", "crashed FAILED", "slight UNDECIDED")
        .endsWith("halved BETTER");
  }

  @Test
  void aSureRivalDoesNotHideAnUndecidedOne() {
    Runs both =
        Runs.ofCommands()
            .contender("base", 10, 10, 10, 10)
            .contender("same", 10.1, 10.1, 10.1, 10.1)
            .contender("wild", 4, 24, 4, 24);
    assertThat(Overview.of(both.analysis()).lines().get(0).mark())
        .isEqualTo(Overview.Mark.UNDECIDED);
  }

  @Test
  void aCommentOnAHugeSuiteFitsAndKeepsTheWorstCase() {
    List<Runs> cases = new ArrayList<>();
    IntStream.range(0, 2000).forEach(i -> cases.add(benchmark("größe" + i, 1)));
    cases.add(benchmark("tripled", 3));
    Export markdown =
        Export.ALL.stream()
            .filter(each -> each.flag().equals("--export-markdown"))
            .findFirst()
            .get();
    byte[] comment =
        markdown.renderer().apply(Runs.suite(cases).gated(Gates.FIVE_PERCENT), Display.PLAIN);
    assertThat(comment.length).isBetween(40_000, 65_000);
    assertThat(new String(comment, UTF_8))
        .startsWith("Gate tripped")
        .containsSubsequence("tripled", "Geometric mean", "<details>", "tripled", "left out")
        .endsWith("</details>\n");
  }

  @Test
  void theGeometricMeanPoolsTheErrorsOfItsCases() {
    Overview.Mean mean = Overview.of(suite()).means().get(0);
    assertThat(mean.cases()).isEqualTo(10);
    assertThat(mean.ratio().estimate())
        .isCloseTo(Math.pow(0.5 * 1.03 * 1.5 * 3, 0.1), within(1e-9));
    // Each case's error is 0.01 / sqrt(2), with 4 degrees of freedom. SciPy's t.isf(0.0225, 40) is
    // 2.06951.
    assertThat(Math.log(mean.ratio().interval().high() / mean.ratio().estimate()))
        .isCloseTo(2.06951 * 0.01 / Math.sqrt(20), within(1e-6));
  }

  @Test
  void aCaseWhereHigherIsBetterCountsWithItsInverse() {
    Metric rate = new Metric("wall_time", "1/s", Metric.Better.HIGHER, false);
    Runs halfTheRate =
        Runs.of(rate)
            .parameter("benchmark", "rate")
            .contender("old", 2, 2, 2)
            .contender("new", 1, 1, 1);
    assertThat(
            Overview.of(Runs.suite(List.of(benchmark("time", 2), halfTheRate)))
                .means()
                .get(0)
                .ratio()
                .estimate())
        .isCloseTo(2, within(1e-9));
  }

  @Test
  void theTerminalShowsALineForEachCaseAndTheRestOnRequest() {
    String brief = Rendered.terminal(suite(), Display.PLAIN);
    assertThat(brief)
        .contains(
            "11 cases: 2 worse, 1 failed, 7 undecided, 1 better.",
            "crashed: new failed: exit code 9",
            "Geometric mean");
    assertThat(brief.lines()).hasSizeLessThan(25);
    assertThat(
            Rendered.terminal(
                suite(),
                new Display(
                    null,
                    Display.Sort.AUTO,
                    false,
                    false,
                    true,
                    List.of(),
                    null,
                    Display.Command.NONE)))
        .contains("\nequal5: 5 rounds");
  }
}
