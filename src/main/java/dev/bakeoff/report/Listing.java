package dev.bakeoff.report;

import dev.bakeoff.model.Metric;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.text.Amounts;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A table and the sentences below it, which the terminal, the markup languages and the page each
 * lay out in their own way.
 */
public record Listing(String title, List<Column> columns, List<String> sentences) {
  /** What a column holds. */
  public enum Content {
    /** A user's text, which may be shortened. */
    NAME,
    FIGURE,
    /** The figure that a verdict rests on. */
    RATIO,
    VERDICT;

    public boolean isNumber() {
      return this == FIGURE || this == RATIO;
    }
  }

  /**
   * One cell.
   *
   * @param value what a figure is sorted by; for a case's label, the number of the case from 1
   */
  public record Cell(String text, double value) {
    static final Cell EMPTY = of("");

    static Cell of(String text) {
      return new Cell(text, Double.NaN);
    }
  }

  /** A heading, and a cell for each row. */
  public record Column(String heading, Content content, List<Cell> cells) {
    static <T> Column of(String heading, Content content, List<T> rows, Function<T, Cell> cell) {
      return new Column(heading, content, rows.stream().map(cell).toList());
    }

    public List<String> texts() {
      return cells.stream().map(Cell::text).toList();
    }
  }

  /** Columns with nothing in them are left out. */
  public Listing {
    columns =
        columns.stream()
            .filter(column -> column.cells.stream().anyMatch(cell -> !cell.text.isEmpty()))
            .toList();
  }

  /** Those that follow a case's own table. */
  public static List<Listing> ofCase(CaseResult result, Display display) {
    return Stream.concat(
            MachinesListing.of(result).stream(), TradeoffListing.of(result, display).stream())
        .toList();
  }

  /** This listing with no more rows than these, saying so if any are left out. */
  public Listing firstRows(int most) {
    if (rows() <= most) {
      return this;
    }
    return new Listing(
        title,
        columns.stream()
            .map(
                column -> new Column(column.heading, column.content, column.cells.subList(0, most)))
            .toList(),
        Stream.concat(
                Stream.of(
                    "Only the first "
                        + most
                        + " of "
                        + Amounts.grouped(rows())
                        + " lines fit here."),
                sentences.stream())
            .toList());
  }

  public int rows() {
    return columns.isEmpty() ? 0 : columns.get(0).cells.size();
  }

  static Cell figure(ContenderResult contender, Metric metric, Display display) {
    return Display.shown(contender, metric)
        .map(summary -> new Cell(display.amount(summary.mean(), metric), summary.mean()))
        .orElse(Cell.EMPTY);
  }

  /** A case's label, without the word that every imported benchmark's starts with. */
  public static String label(CaseResult result) {
    return result.header().label().replaceFirst("^benchmark=", "");
  }
}
