package dev.bakeoff.report.html;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Metric;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.Listing;
import dev.bakeoff.report.Ratios;
import dev.bakeoff.report.RequestTable;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A page's tables, in the shape that table.html reads. */
final class Tables {
  /** With the four leading columns, metrics of this many characters still fit a laptop's window. */
  private static final int BESIDE_THE_PRIMARY = 60;

  private static final int IN_A_FURTHER_TABLE = 100;
  private static final int COLOURS = 8;
  private static final int SYMBOLS = 5;

  private final CaseResult result;
  private final Display display;
  private final List<ContenderResult> rows;
  private final Map<String, Integer> colours;

  /**
   * One cell.
   *
   * @param value what it is sorted by: a number, another text, or null for its own text
   * @param key the classes of its colour key, if it names a contender
   */
  record Cell(
      String text,
      String classes,
      @Nullable Object value,
      @Nullable String key,
      @Nullable String link) {
    static Cell text(String text, String classes) {
      return new Cell(text, classes, null, null, null);
    }

    static Cell figure(String text, double value) {
      return new Cell(text, "", value, null, null);
    }

    Cell asRatio() {
      return new Cell(text, "ratio", value, key, link);
    }

    private Object model() {
      return Json.object(
          "text",
          text,
          "classes",
          classes,
          "sorted",
          value instanceof Double,
          "renamed",
          value instanceof String,
          "value",
          value,
          "key",
          key,
          "link",
          link);
    }
  }

  Tables(CaseResult result, Display display) {
    this.result = result;
    this.display = display;
    rows = display.rows(result, true);
    colours = Charts.colours(result);
  }

  /** The classes that give a contender the colour and the symbol that it has in the charts. */
  static String key(int position) {
    return "key colour" + position % COLOURS + " symbol" + position % SYMBOLS;
  }

  /** The verdicts with the main metrics, then the other metrics, then any requests. */
  List<Object> all() {
    List<Metric> main = fitting(Display.PLAIN.mainMetrics(result), BESIDE_THE_PRIMARY);
    List<Metric> rest =
        Display.otherMetrics(result).stream().filter(metric -> !main.contains(metric)).toList();
    String primary =
        result.primary().name() + (Display.showsErrors(result) ? " " + Display.PLUS_MINUS : "");
    List<Object> tables = new ArrayList<>();
    tables.add(
        withMetrics(
            List.of(
                Cell.text("Verdict", "word"),
                Cell.text("Against baseline", ""),
                Cell.text(primary, "")),
            this::leadingCells,
            main));
    while (!rest.isEmpty()) {
      List<Metric> next = fitting(rest, IN_A_FURTHER_TABLE);
      tables.add(withMetrics(List.of(), row -> List.of(), next));
      rest = rest.subList(next.size(), rest.size());
    }
    List<RequestTable.Row> requests = RequestTable.of(result, display);
    if (!requests.isEmpty()) {
      tables.add(requests(requests));
    }
    return tables;
  }

  /** The first of these whose columns fit in so many characters, and at least one. */
  private static List<Metric> fitting(List<Metric> metrics, int characters) {
    int room = characters;
    for (int i = 0; i < metrics.size(); i++) {
      // A column is as wide as its heading or a figure, with the sorting mark and its padding.
      room -= Math.max(metrics.get(i).name().length(), 9) + 4;
      if (room < 0 && i > 0) {
        return metrics.subList(0, i);
      }
    }
    return metrics;
  }

  private Object withMetrics(
      List<Cell> leadingHeadings,
      Function<ContenderResult, List<Cell>> leading,
      List<Metric> metrics) {
    List<Cell> headings = new ArrayList<>(List.of(Cell.text("Contender", "name")));
    headings.addAll(leadingHeadings);
    metrics.forEach(metric -> headings.add(Cell.text(metric.name(), "")));
    List<Object> lines = new ArrayList<>();
    for (ContenderResult row : rows) {
      List<Cell> cells = new ArrayList<>(List.of(name(row)));
      cells.addAll(leading.apply(row));
      for (Metric metric : metrics) {
        cells.add(
            Display.shown(row, metric)
                .map(summary -> Cell.figure(display.amount(summary.mean(), metric), summary.mean()))
                .orElse(Cell.figure("", Double.NaN)));
      }
      lines.add(line(cells, row.ranked()));
    }
    return table(headings, lines);
  }

  private Cell name(ContenderResult row) {
    return new Cell(row.name(), "name", null, key(requireNonNull(colours.get(row.name()))), null);
  }

  private List<Cell> leadingCells(ContenderResult row) {
    Metric primary = result.primary();
    String verdict = Sentences.verdictCell(result, row);
    return List.of(
        Cell.text(verdict, "word " + verdict),
        result
            .comparison(row, primary)
            .map(each -> Cell.figure(Ratios.cell(each), each.worsening()).asRatio())
            .orElse(Cell.figure("", row.ranked() ? 0 : Double.NaN)),
        Display.shown(row, primary)
            .map(summary -> Cell.figure(display.meanWithError(summary, primary), summary.mean()))
            .orElse(Cell.figure("", Double.NaN)));
  }

  private Object requests(List<RequestTable.Row> requests) {
    List<Cell> headings =
        new ArrayList<>(List.of(Cell.text("Request", "name"), Cell.text("Contender", "name")));
    RequestTable.HEADINGS.forEach(heading -> headings.add(Cell.text(heading, "")));
    List<Object> lines = new ArrayList<>();
    for (RequestTable.Row row : requests) {
      List<Cell> cells =
          new ArrayList<>(List.of(Cell.text(row.request(), "name"), name(row.contender())));
      for (int i = 0; i < row.texts().size(); i++) {
        cells.add(Cell.figure(row.texts().get(i), row.values().get(i)));
      }
      lines.add(line(cells, row.contender().ranked()));
    }
    return table(headings, lines);
  }

  /**
   * A listing for listing.html. A case's label links to its section.
   *
   * @param sortedAs the texts that some names are to be sorted by
   */
  static Object listing(Listing listing, Map<String, String> sortedAs) {
    List<Listing.Column> columns = answerFirst(listing.columns());
    List<Object> lines = new ArrayList<>();
    for (int i = 0; i < listing.rows(); i++) {
      List<Cell> cells = new ArrayList<>();
      for (Listing.Column column : columns) {
        Listing.Cell cell = column.cells().get(i);
        cells.add(
            switch (column.content()) {
              case NAME ->
                  new Cell(
                      cell.text(),
                      "name",
                      sortedAs.get(cell.text()),
                      null,
                      Double.isNaN(cell.value()) ? null : "#case-" + (int) cell.value());
              case VERDICT ->
                  Cell.text(cell.text(), "word " + cell.text().replaceAll("[^a-z]+", " "));
              case RATIO -> Cell.figure(cell.text(), cell.value()).asRatio();
              case FIGURE -> Cell.figure(cell.text(), cell.value());
            });
      }
      lines.add(line(cells, true));
    }
    List<Cell> headings =
        columns.stream()
            .map(column -> Cell.text(column.heading(), column.content().isNumber() ? "" : "word"))
            .toList();
    return Json.object(
        "caption",
        listing.title(),
        "tables",
        lines.isEmpty() ? List.of() : List.of(table(headings, lines)),
        "sentences",
        listing.sentences());
  }

  /** A phone shows only the first columns, so the verdict and the ratio follow a row's names. */
  private static List<Listing.Column> answerFirst(List<Listing.Column> columns) {
    int names =
        (int) columns.stream().takeWhile(each -> each.content() == Listing.Content.NAME).count();
    List<Listing.Column> ordered = new ArrayList<>(columns);
    ordered
        .subList(names, ordered.size())
        .sort(
            Comparator.comparing((Listing.Column each) -> each.content() != Listing.Content.VERDICT)
                .thenComparing(each -> each.content() != Listing.Content.RATIO));
    return ordered;
  }

  private static Object line(List<Cell> cells, boolean ranked) {
    return Json.object("cells", cells.stream().map(Cell::model).toList(), "unranked", !ranked);
  }

  private static Object table(List<Cell> headings, List<Object> lines) {
    return Json.object("headings", headings.stream().map(Cell::model).toList(), "lines", lines);
  }
}
