package dev.bakeoff.report.html;

import dev.bakeoff.io.Json;
import dev.bakeoff.report.block.Chart;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A chart in the shape that chart.html reads.
 *
 * @param height in pixels
 * @param data JSON that is safe inside a script element
 */
public record HtmlChart(String title, int height, String data) {
  public static HtmlChart of(Chart chart) {
    int height =
        switch (chart.type()) {
          case BARS, RATIOS, BOXES -> 56 + 34 * chart.rows().size();
          case PARETO -> 380;
          case TIMELINE, LINES, RATES, HISTORY -> 300;
        };
    Map<String, @Nullable Object> data = new LinkedHashMap<>();
    data.put("type", chart.type());
    data.put("unit", chart.unit());
    data.put("rows", chart.rows());
    if (chart.more() != null) {
      Json.parse(Json.line(chart.more()))
          .members()
          .forEach(each -> data.put(each.key(), each.value()));
    }
    return new HtmlChart(chart.title(), height, inScript(data));
  }

  /** JSON that cannot end its script element. */
  public static String inScript(Object data) {
    return Json.line(data).replace("<", "\\u003c");
  }
}
