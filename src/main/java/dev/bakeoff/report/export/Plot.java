package dev.bakeoff.report.export;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Metric;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.report.Titles;
import dev.bakeoff.report.chart.Charts;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Histograms;
import dev.bakeoff.stats.Summary;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.ShortNames;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.StatisticalBarRenderer;
import org.jfree.chart.title.TextTitle;
import org.jfree.data.statistics.DefaultStatisticalCategoryDataset;

/** A PNG of the primary metric's means with their 95% intervals, one panel for each case. */
final class Plot {
  private static final int WIDTH = 900;
  private static final int MOST_PANELS = 40;
  private static final int MOST_BARS = 60;
  private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 14);

  private Plot() {}

  static byte[] of(Analysis analysis, Display display) {
    List<CaseResult> cases = analysis.cases().stream().limit(MOST_PANELS).toList();
    if (cases.isEmpty()) {
      return new byte[0];
    }
    try {
      BufferedImage image =
          new BufferedImage(
              WIDTH, cases.stream().mapToInt(Plot::height).sum(), BufferedImage.TYPE_INT_RGB);
      Graphics2D canvas = image.createGraphics();
      int top = 0;
      for (CaseResult result : cases) {
        panel(analysis, result, display).draw(canvas, new Rectangle(0, top, WIDTH, height(result)));
        top += height(result);
      }
      return ChartUtils.encodeAsPNG(image);
    } catch (IOException | LinkageError | InternalError e) {
      throw new BadInput(
          "--save-plot cannot draw text on this Java; install fontconfig and a font ("
              + e.getMessage()
              + ")");
    }
  }

  private static String cutShort(Analysis analysis, CaseResult result) {
    int contenders = result.contenders().all().size();
    int cases = analysis.cases().size();
    return (contenders > MOST_BARS
            ? " Only " + MOST_BARS + " of " + contenders + " contenders are drawn."
            : "")
        + (cases > MOST_PANELS
            ? " Only the first "
                + MOST_PANELS
                + " of "
                + cases
                + " cases are drawn; --filter picks others."
            : "");
  }

  private static int height(CaseResult result) {
    return 190 + 36 * Math.min(MOST_BARS, result.contenders().all().size());
  }

  private static JFreeChart panel(Analysis analysis, CaseResult result, Display display) {
    Metric metric = result.primary();
    Amounts.Scale scale =
        display.scale(
            result.order().stream()
                .flatMap(contender -> Display.shown(contender, metric).stream())
                .mapToDouble(Summary::mean)
                .max()
                .orElse(0),
            metric);
    DefaultStatisticalCategoryDataset data = new DefaultStatisticalCategoryDataset();
    List<ContenderResult> rows = display.rows(result, true).stream().limit(MOST_BARS).toList();
    Map<String, String> shortened =
        ShortNames.byName(rows.stream().map(ContenderResult::name).toList(), 34);
    for (ContenderResult contender : rows) {
      Summary summary = contender.ranked() ? Display.shown(contender, metric).orElse(null) : null;
      Double reach =
          (summary == null || summary.interval() == null)
              ? null
              : (summary.interval().high() - summary.mean()) / scale.size();
      data.add(
          summary == null ? null : summary.mean() / scale.size(),
          reach,
          "",
          shortened.get(contender.name())
              + (contender.ranked() ? "" : " (" + Words.of(contender.status()) + ")"));
    }
    StatisticalBarRenderer bars = new StatisticalBarRenderer();
    bars.setSeriesPaint(0, new Color(0x56B4E9));
    bars.setErrorIndicatorPaint(Color.BLACK);
    NumberAxis values =
        new NumberAxis(
            Charts.heading(metric)
                + (scale.symbol().isEmpty() ? "" : " (" + scale.symbol() + ")")
                + (metric.exact()
                    ? ""
                    : Histograms.isPooled(metric)
                        ? "; over all requests"
                        : "; mean and 95% interval"));
    values.setLabelFont(FONT);
    values.setTickLabelFont(FONT);
    CategoryAxis names = new CategoryAxis();
    names.setTickLabelFont(FONT);
    names.setMaximumCategoryLabelWidthRatio(0.4f);
    names.setCategoryMargin(0.35);
    CategoryPlot plot = new CategoryPlot(data, names, values, bars);
    plot.setOrientation(PlotOrientation.HORIZONTAL);
    plot.setOutlineVisible(false);
    String label = result.header().label();
    JFreeChart chart =
        new JFreeChart(
            Titles.of(analysis.run().study()) + (label.isEmpty() ? "" : " (" + label + ")"),
            FONT.deriveFont(Font.BOLD, 18),
            plot,
            false);
    String codes = result.caveats().stream().map(Caveat::code).distinct().collect(joining(", "));
    chart.addSubtitle(
        new TextTitle(
            Text.printable(Sentences.verdict(result))
                + (codes.isEmpty() ? "" : " Caveats: " + codes + ".")
                + cutShort(analysis, result),
            FONT));
    chart.setBackgroundPaint(Color.WHITE);
    return chart;
  }
}
