package dev.bakeoff.report.html;

import dev.bakeoff.io.Json;
import dev.bakeoff.report.block.Chart;

/**
 * A chart in the shape that chart.html reads.
 *
 * @param height in pixels
 * @param data JSON that is safe inside a script element
 */
public record HtmlChart(String title, int height, String data) {
  public static HtmlChart of(Chart chart) {
    int height =
        switch (chart.data().type()) {
          case BARS, RATIOS, BOXES -> 56 + 34 * chart.data().rows().size();
          case PARETO -> 380;
          case TIMELINE, LINES, RATES -> 300;
        };
    return new HtmlChart(chart.title(), height, Json.line(chart.data()).replace("<", "\\u003c"));
  }
}
