package dev.bakeoff.report.block;

import java.util.List;
import java.util.function.Function;

/**
 * A heading, and a cell for each row.
 *
 * @param unit that of all the figures, if the cells do not each give their own; otherwise empty
 * @param legend what follows the heading to explain the cells, such as their ±; or empty
 */
public record Column(String heading, String unit, String legend, Role role, List<Cell> cells) {
  /** What a column holds, which tells a renderer how to align it and how much it matters. */
  public enum Role {
    /** A user's text, which may be shortened. */
    NAME,
    /** The figure that decides. */
    PRIMARY,
    FIGURE,
    /** A figure that seldom decides a choice. */
    DETAIL,
    /** The comparison that a verdict rests on. */
    RATIO,
    VERDICT;

    public boolean isNumber() {
      return this != NAME && this != VERDICT;
    }
  }

  public static <T> Column of(String heading, Role role, List<T> rows, Function<T, Cell> cell) {
    return new Column(heading, "", "", role, rows.stream().map(cell).toList());
  }

  public Column withUnit(String symbol) {
    return new Column(heading, symbol, legend, role, cells);
  }

  public Column withLegend(String text) {
    return new Column(heading, unit, text, role, cells);
  }

  /** What follows the heading: the unit in brackets, and the legend. */
  public String afterHeading() {
    return (unit.isEmpty() ? "" : " [" + unit + "]") + (legend.isEmpty() ? "" : " " + legend);
  }

  public List<String> texts() {
    return cells.stream().map(Cell::text).toList();
  }

  public boolean isEmpty() {
    return cells.stream().allMatch(cell -> cell.text().isEmpty());
  }

  Column firstRows(int count) {
    return new Column(heading, unit, legend, role, cells.subList(0, count));
  }
}
