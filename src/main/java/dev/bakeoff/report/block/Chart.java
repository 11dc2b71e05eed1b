package dev.bakeoff.report.block;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A figure that report.js draws. A site's older pages load its newest script, so no field that the
 * script reads may be renamed.
 *
 * @param more a record of the further fields that this chart needs, if there are any
 */
public record Chart(String title, Type type, String unit, List<Row> rows, @Nullable Record more) {
  /** Each has a builder of that name in report.js. */
  public enum Type {
    BARS,
    RATIOS,
    BOXES,
    TIMELINE,
    LINES,
    PARETO,
    RATES,
    HISTORY
  }

  /**
   * One bar, box, point or line.
   *
   * @param narrow the name as it is shortened for a phone, and {@code wide} for a larger screen
   * @param values numbers or lists of them, as the chart's type needs
   */
  public record Row(String name, String narrow, String wide, int colour, List<?> values) {}
}
