package dev.bakeoff.report.block;

import java.util.List;

/** A figure that report.js draws. */
public record Chart(String title, Data data) {
  /** Each has a builder of that name in report.js. */
  public enum Type {
    BARS,
    RATIOS,
    BOXES,
    TIMELINE,
    LINES,
    PARETO,
    RATES
  }

  /**
   * A record whose components are the fields that report.js reads. A site's older pages load its
   * newest script, so no field may be renamed.
   */
  public interface Data {
    Type type();

    String unit();

    List<Row> rows();
  }

  /**
   * One bar, box, point or line.
   *
   * @param narrow the name as it is shortened for a phone, and {@code wide} for a larger screen
   * @param values numbers or lists of them, as the chart's type needs
   */
  public record Row(String name, String narrow, String wide, int colour, List<?> values) {}
}
