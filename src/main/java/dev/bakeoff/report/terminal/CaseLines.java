package dev.bakeoff.report.terminal;

import static dev.bakeoff.report.terminal.TextColumn.GAP;
import static java.util.Objects.requireNonNull;

import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Column.Role;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.text.ShortNames;
import dev.bakeoff.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fits a case's tables to the terminal's width. */
final class CaseLines {
  /** A statement of SQL is unreadable with gaps in it, so a request's name may take some lines. */
  private static final int LONGEST_REQUEST = 5 * Text.COLUMNS;

  private static final int WIDEST_BAR = Text.COLUMNS >= 120 ? 25 : 17;
  private static final int NARROWEST_BAR = 7;
  private static final int NARROWEST_NAME = 8;
  private static final int WIDEST_HEADING = 30;
  private static final int WIDEST_PRIMARY_HEADING = 20;

  private final Table results;
  private final Paint paint;
  private final Set<String> spelledOut;
  private final List<String> lines = new ArrayList<>();

  private CaseLines(Table results, Paint paint, Set<String> spelledOut) {
    this.spelledOut = spelledOut;
    this.results = results;
    this.paint = paint;
  }

  /** A short name that is in {@code spelledOut} is not explained again. */
  static List<String> of(Block.Case section, Paint paint, Set<String> spelledOut) {
    CaseLines layout = new CaseLines(section.results(), paint, spelledOut);
    TextColumn names = layout.addResults();
    if (section.requests().rows() > 0) {
      layout.addRequests(section.requests(), names);
    }
    return layout.lines;
  }

  /**
   * The columns up to the verdict stay together. Those after it move to tables of their own if the
   * line is too short for them. Returns the column of names.
   */
  private TextColumn addResults() {
    List<Column> all = results.columns();
    int verdict = all.stream().map(Column::role).toList().indexOf(Role.VERDICT);
    List<Column> first = all.subList(1, verdict + 1);
    List<Column> rest = new ArrayList<>(all.subList(verdict + 1, all.size()));
    List<Column> figures = first.stream().filter(each -> each.role() == Role.FIGURE).toList();
    // The other figures, or all but the first, give up their places to keep the names whole.
    List<Column> further = figures.stream().skip(1).toList();
    List<Column> moved =
        Stream.of(List.<Column>of(), further, figures)
            .filter(each -> namesFitBeside(without(first, each)))
            .findFirst()
            .orElse(figures);
    // A report of formats leads with size, so the figures go above if none keeps its place.
    boolean above = moved.equals(figures);
    rest.addAll(0, above ? List.of() : moved);
    List<TextColumn> leading = leading(without(first, moved));
    List<TextColumn> others = rest.stream().map(this::printed).toList();
    int room = roomBeside(leading);
    TextColumn names = names(room);
    if (above) {
      addInSeveralTables(names, moved.stream().map(this::printed).toList());
    }
    int forBars = Math.min(WIDEST_BAR, room - names.width());
    if (forBars >= NARROWEST_BAR) {
      IntervalBars.of(results, forBars).ifPresent(bars -> leading.add(leading.size() - 1, bars));
    }
    if (names.width() + TextColumn.width(leading) + TextColumn.width(others) + 2 * GAP
        <= Text.COLUMNS) {
      addTable(names, Stream.concat(leading.stream(), others.stream()).toList());
    } else {
      addTable(names, leading);
      addInSeveralTables(names, others);
    }
    return names;
  }

  private static List<Column> without(List<Column> columns, List<Column> others) {
    return columns.stream().filter(each -> !others.contains(each)).toList();
  }

  private boolean namesFitBeside(List<Column> columns) {
    return printed(results.columns().get(0)).width() <= roomBeside(leading(columns)) + GAP;
  }

  private static int roomBeside(List<TextColumn> columns) {
    return Text.COLUMNS - TextColumn.width(columns) - 2 * GAP;
  }

  /** Other figures come first, so that the primary stands next to its ratio and its bar. */
  private List<TextColumn> leading(List<Column> columns) {
    return new ArrayList<>(
        columns.stream()
            .filter(column -> !column.isEmpty())
            .sorted(Comparator.comparing(column -> column.role() != Role.FIGURE))
            .map(this::printed)
            .toList());
  }

  /** A verdict needs no heading, and the ratio's is in lower case like the metrics beside it. */
  private TextColumn printed(Column column) {
    String heading = Text.printable(column.heading());
    String fitted =
        switch (column.role()) {
          case NAME, VERDICT -> "";
          case RATIO -> heading.toLowerCase(Locale.ROOT);
          case PRIMARY -> Text.cut(heading, WIDEST_PRIMARY_HEADING);
          case FIGURE, DETAIL -> Text.cut(heading, WIDEST_HEADING);
        };
    return TextColumn.of(fitted + column.afterHeading(), column, paint);
  }

  /** Names that are too long for the room are cut, and spelled out above the table. */
  private TextColumn names(int room) {
    TextColumn whole = printed(results.columns().get(0));
    // Whole names matter more than the bars, but where they must be cut anyway, the bars stay.
    int width =
        Math.max(
            NARROWEST_NAME, whole.width() <= room + GAP ? whole.width() : room - NARROWEST_BAR);
    // The sentences use a command's short name, so that matters more than the bars too.
    for (Cell cell : results.columns().get(0).cells()) {
      if (!cell.inBrief().text().equals(cell.text())) {
        width = Math.max(width, Math.min(Text.width(cell.inBrief().text()), room + GAP));
      }
    }
    List<String> cells = new ArrayList<>();
    for (int row = 0; row < results.rows(); row++) {
      String name = whole.cells().get(row);
      cells.add(
          Text.width(name) > width
              ? results.columns().get(0).cells().get(row).inBrief().text()
              : name);
    }
    List<String> fitted = ShortNames.of(cells, width);
    for (int row = 0; row < results.rows(); row++) {
      String meaning = fitted.get(row) + " = " + whole.cells().get(row);
      if (!fitted.get(row).equals(whole.cells().get(row)) && spelledOut.add(meaning)) {
        lines.add(Text.wrap(meaning, "    "));
      }
    }
    return new TextColumn("", fitted, false);
  }

  private void addInSeveralTables(TextColumn names, List<TextColumn> columns) {
    List<TextColumn> next = new ArrayList<>();
    for (TextColumn column : columns) {
      if (!next.isEmpty()
          && names.width() + TextColumn.width(next) + column.width() + 2 * GAP > Text.COLUMNS) {
        addTable(names, next);
        next.clear();
      }
      next.add(column);
    }
    if (!next.isEmpty()) {
      addTable(names, next);
    }
  }

  /** A row that has nothing but its name is left out. */
  private void addTable(TextColumn names, List<TextColumn> columns) {
    List<String> table =
        TextColumn.lines(Stream.concat(Stream.of(names), columns.stream()).toList(), paint);
    lines.add(table.get(0));
    IntStream.range(0, results.rows())
        .filter(row -> columns.stream().anyMatch(column -> !column.cells().get(row).isEmpty()))
        .forEach(row -> lines.add(table.get(row + 1)));
  }

  /**
   * Each request's name has a line of its own, since it may be as wide as the table. The contenders
   * are named as in the table above. If the line is too short, the verdicts get a table of their
   * own.
   */
  private void addRequests(Table table, TextColumn names) {
    List<String> wholeNames = results.columns().get(0).texts();
    List<String> contenders =
        table.columns().get(1).texts().stream()
            .map(name -> "  " + names.cells().get(wholeNames.indexOf(name)))
            .toList();
    TextColumn first = new TextColumn("", contenders, false);
    List<Column> all = table.columns().subList(2, table.columns().size());
    List<String> requests = table.columns().get(0).texts();
    if (first.width() + GAP + TextColumn.width(all.stream().map(this::printed).toList())
        <= Text.COLUMNS) {
      addByRequest(requests, first, all);
    } else {
      addByRequest(
          requests, first, all.stream().filter(each -> each.role() == Role.FIGURE).toList());
      addByRequest(
          requests, first, all.stream().filter(each -> each.role() != Role.FIGURE).toList());
    }
  }

  /** A row that has nothing but its names is left out. */
  private void addByRequest(List<String> requests, TextColumn contenders, List<Column> columns) {
    if (columns.isEmpty()) {
      return;
    }
    List<String> figures =
        TextColumn.lines(
            Stream.concat(Stream.of(contenders), columns.stream().map(this::printed)).toList(),
            paint);
    Map<String, String> shortened = ShortNames.byName(requests, LONGEST_REQUEST);
    lines.add(figures.get(0));
    String above = "";
    for (int row = 0; row < requests.size(); row++) {
      if (columns.get(0).cells().get(row).text().isEmpty()) {
        continue;
      }
      if (!requests.get(row).equals(above)) {
        above = requests.get(row);
        Text.wrap(requireNonNull(shortened.get(above)), "    ").lines().forEach(lines::add);
      }
      lines.add(figures.get(row + 1));
    }
  }
}
