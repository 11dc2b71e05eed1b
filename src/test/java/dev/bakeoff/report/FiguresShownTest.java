package dev.bakeoff.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Metric;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.testing.Rendered;
import dev.bakeoff.testing.Runs;
import org.junit.jupiter.api.Test;

class FiguresShownTest {
  @Test
  void aShareIsAPercentageInTablesSentencesAndCharts() {
    Analysis analysis =
        Runs.of(Metric.count("error_rate").with(Metric.Trait.SHARE))
            .contender("none", 0, 0, 0)
            .contender("some", 0.0899, 0.0899, 0.0899)
            .contender("round", 0.07, 0.07, 0.07)
            .analysis();
    assertThat(Rendered.terminal(analysis, Display.PLAIN))
        .contains("8.99 points higher", "round, is 7.00 points higher")
        .doesNotContain("0.0899");
    assertThat(Rendered.page(analysis)).contains(">8.99% ±", "\"unit\":\"%\"");
  }

  @Test
  void aFormatsSizeStandsBesideItsTime() {
    Analysis analysis =
        Runs.of(Metric.seconds("time").with(Metric.Trait.PARETO_TIME))
            .kind("formats")
            .also(Metric.bytes("allocated"), 5)
            .also(Metric.bytes("size").with(Metric.Trait.PARETO_SIZE), 9)
            .contender("a", 1, 1, 1)
            .contender("b", 2, 2, 2)
            .analysis();
    assertThat(Rendered.terminal(analysis, Display.PLAIN)).containsPattern("size +time ± 95%");
    assertThat(Rendered.page(analysis)).containsPattern(">time ± 95%</th><th[^>]*>size<");
    assertThat(Rendered.export("--export-markdown", analysis))
        .contains("| time | size | Against baseline | Verdict | allocated |");
  }
}
