package dev.bakeoff.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Metric;
import dev.bakeoff.report.export.Export;
import dev.bakeoff.report.html.HtmlReport;
import dev.bakeoff.report.terminal.TerminalReport;
import dev.bakeoff.stats.Analysis;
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
    assertThat(TerminalReport.of(analysis, Display.PLAIN))
        .contains("+8.99%", "none is 7.00% lower than round")
        .doesNotContain("0.0899");
    assertThat(HtmlReport.inSite(analysis, Display.PLAIN)).contains(">8.99% ±", "\"unit\":\"%\"");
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
    assertThat(TerminalReport.of(analysis, Display.PLAIN)).containsPattern("size +time ± 95%");
    assertThat(HtmlReport.inSite(analysis, Display.PLAIN))
        .containsPattern(">time ± 95% interval</th><th[^>]*>size<");
    assertThat(Export.ALL)
        .filteredOn(export -> export.flag().equals("--export-markdown"))
        .singleElement()
        .extracting(export -> new String(export.renderer().apply(analysis, Display.PLAIN), UTF_8))
        .asString()
        .contains("| time | size | Against baseline | Verdict | allocated |");
  }
}
