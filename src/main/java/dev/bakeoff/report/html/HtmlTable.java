package dev.bakeoff.report.html;

import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Column.Role;
import dev.bakeoff.report.block.Standing;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table in the shape that table.html reads. */
record HtmlTable(List<Field> headings, List<Line> lines) {
  /** With the four leading columns, metrics of this many characters still fit a laptop's window. */
  private static final int BESIDE_THE_PRIMARY = 60;

  private static final int IN_A_FURTHER_TABLE = 100;
  private static final int COLOURS = 8;
  private static final int SYMBOLS = 5;

  record Line(List<Field> cells, boolean unranked) {}

  /**
   * One cell or heading.
   *
   * @param value the number that it is sorted by, as text
   * @param sortedAs the text that it is sorted by, if that is not its own
   * @param key the classes of its colour key, if it names a contender
   */
  record Field(
      String text,
      String classes,
      @Nullable String value,
      @Nullable String sortedAs,
      @Nullable String key,
      @Nullable String link) {
    Field(String text, String classes) {
      this(text, classes, null, null, null, null);
    }
  }

  /** The classes that give a contender the colour and the symbol that it has in the charts. */
  static String key(int position) {
    return "key colour" + position % COLOURS + " symbol" + position % SYMBOLS;
  }

  static HtmlTable of(Table table) {
    List<Column> columns = answerFirst(table.columns());
    return new HtmlTable(
        columns.stream()
            .map(each -> new Field(each.heading() + each.afterHeading(), headingClass(each.role())))
            .toList(),
        IntStream.range(0, table.rows())
            .mapToObj(
                row ->
                    new Line(
                        columns.stream()
                            .map(each -> field(each.cells().get(row), each.role()))
                            .toList(),
                        !table.isRanked(row)))
            .toList());
  }

  /**
   * A case's results as tables that each fit the window, without the {@link #details}. The first
   * has the verdicts and the main metrics, and the others repeat its column of names.
   */
  static List<Table> split(Table results) {
    List<Column> figures = having(Role.FIGURE, results);
    List<Column> rest =
        figures.subList(fitting(figures, BESIDE_THE_PRIMARY).size(), figures.size());
    List<Column> first =
        results.columns().stream()
            .filter(each -> each.role() != Role.DETAIL && !rest.contains(each))
            .toList();
    return Stream.concat(Stream.of(new Table(first)), further(results, rest).stream()).toList();
  }

  /** The tables of the metrics that seldom decide a choice. */
  static List<Table> details(Table results) {
    return further(results, having(Role.DETAIL, results));
  }

  private static List<Table> further(Table results, List<Column> metrics) {
    Column first = results.columns().get(0);
    Column names = Column.of(first.heading(), first.role(), first.cells(), Cell::inBrief);
    List<Table> tables = new ArrayList<>();
    for (List<Column> rest = metrics; !rest.isEmpty(); ) {
      List<Column> next = fitting(rest, IN_A_FURTHER_TABLE);
      tables.add(new Table(Stream.concat(Stream.of(names), next.stream()).toList()));
      rest = rest.subList(next.size(), rest.size());
    }
    return tables;
  }

  private static List<Column> having(Role role, Table table) {
    return table.columns().stream().filter(each -> each.role() == role).toList();
  }

  /** The first of these that fit in so many characters, and at least one. */
  private static List<Column> fitting(List<Column> columns, int characters) {
    int room = characters;
    for (int i = 0; i < columns.size(); i++) {
      // A column is as wide as its heading or a figure, with the sorting mark and its padding.
      room -= Math.max(columns.get(i).heading().length(), 9) + 4;
      if (room < 0 && i > 0) {
        return columns.subList(0, i);
      }
    }
    return columns;
  }

  /** A phone shows only the first columns, so the verdict and the ratio follow a row's names. */
  private static List<Column> answerFirst(List<Column> columns) {
    int names = (int) columns.stream().takeWhile(each -> each.role() == Role.NAME).count();
    List<Column> ordered = new ArrayList<>(columns);
    ordered
        .subList(names, ordered.size())
        .sort(
            Comparator.comparing((Column each) -> each.role() != Role.VERDICT)
                .thenComparing(each -> each.role() != Role.RATIO));
    return ordered;
  }

  private static String headingClass(Role role) {
    return switch (role) {
      case NAME -> "name";
      case VERDICT -> "word";
      case PRIMARY, FIGURE, DETAIL, RATIO -> "";
    };
  }

  private static Field field(Cell cell, Role role) {
    String text = cell.text();
    if (cell instanceof Cell.Figure figure) {
      String classes = role == Role.RATIO && !text.isEmpty() ? "ratio" : "";
      return new Field(text, classes, Double.toString(figure.value()), null, null, null);
    }
    if (cell instanceof Cell.Verdict verdict) {
      Standing standing = verdict.standing();
      return new Field(text, standing == Standing.NONE ? "word" : "word " + Words.of(standing));
    }
    if (cell instanceof Cell.Contender contender) {
      return new Field(text, "name", null, null, key(contender.position()), null);
    }
    if (cell instanceof Cell.CaseLabel label) {
      return new Field(text, "name", null, label.sortedAs(), null, "#case-" + label.number());
    }
    return new Field(text, "name");
  }
}
