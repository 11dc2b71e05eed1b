package dev.bakeoff.kind.format.input;

import dev.bakeoff.io.table.Row;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.text.Quantities;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Turns a table's header into the records' keys, and refuses one that may be a record itself. */
record CsvHeader(Source source, Reading reading) {
  private static final String YEAR = "(19|20)\\d\\d";
  private static final int SAMPLE_ROWS = 200;

  /** The key of each column, given the first row and the rows of data. */
  List<String> keys(Row first, List<Row> rows) {
    List<String> names = first.cells().stream().map(String::strip).toList();
    if (names.stream().anyMatch(name -> name.contains("\0"))) {
      throw source.error(first.line(), 1, "the first row has NUL characters; give --encoding");
    }
    if (reading.noHeader()) {
      return IntStream.range(0, names.size()).mapToObj(CsvHeader::madeUpName).toList();
    }
    if (reading.table().skipRows() == null) {
      checkThatItIsNoRecord(names, first.line(), rows);
    }
    requireDistinct(names, first.line());
    return withBlanksNamed(names, first.line());
  }

  private void checkThatItIsNoRecord(List<String> names, long line, List<Row> rows) {
    String remedy =
        "--no-header if it is data, or --skip-rows " + (line - 1) + " if it is the header";
    if (names.stream().allMatch(CsvHeader::isNumber)) {
      throw source.error(line, 1, "the first row is all numbers; give " + remedy);
    }
    if (looksLikeRecord(names, rows) && !areYears(names, rows) && !areNumbered(names)) {
      throw source.error(line, 1, "the first row looks like the data below it; give " + remedy);
    }
  }

  /**
   * Whether the supposed header looks like data: at least one of its cells resembles the cells
   * below it, and none is a word above a column of numbers.
   */
  private static boolean looksLikeRecord(List<String> names, List<Row> rows) {
    boolean alike = false;
    for (int column = 0; column < names.size(); column++) {
      String name = names.get(column);
      List<String> below = sampleBelow(rows, column);
      if (below.isEmpty() || name.isEmpty() || TextColumns.mayMeanMissing(name)) {
        continue;
      }
      String shape = shape(name);
      if (!shape.equals("0") && below.stream().allMatch(cell -> shape(cell).equals("0"))) {
        return false;
      }
      alike |= below.stream().anyMatch(cell -> shape(cell).equals(shape));
    }
    return alike;
  }

  /** Whether a year stands before the next one, over cells that are no years. */
  private static boolean areYears(List<String> names, List<Row> rows) {
    return IntStream.range(1, names.size())
        .anyMatch(
            column ->
                names.get(column).matches(YEAR)
                    && names
                        .get(column - 1)
                        .equals(String.valueOf(Integer.parseInt(names.get(column)) - 1))
                    && !sampleBelow(rows, column).stream().allMatch(cell -> cell.matches(YEAR)));
  }

  /** Whether the columns are called 0, 1, 2 after a nameless index, as pandas saves an array. */
  private static boolean areNumbered(List<String> names) {
    return IntStream.range(0, names.size())
        .allMatch(column -> names.get(column).equals(column == 0 ? "" : "" + (column - 1)));
  }

  private static List<String> sampleBelow(List<Row> rows, int column) {
    return rows.stream()
        .limit(SAMPLE_ROWS)
        .map(row -> row.cell(column))
        .filter(cell -> !cell.isEmpty() && !TextColumns.mayMeanMissing(cell))
        .toList();
  }

  /** The text with each number as 0, so that two dates, addresses or amounts come out equal. */
  private static String shape(String cell) {
    if (cell.matches("(?i)true|false")) {
      return "true";
    }
    if (cell.matches("\\w+://\\S+|[^@\\s]+@[^@\\s]+")) {
      return cell.contains("://") ? "://" : "@";
    }
    return isNumber(cell.replace(',', '.')) ? "0" : cell.replaceAll("\\d+", "0");
  }

  private void requireDistinct(List<String> names, long line) {
    Set<String> seen = new HashSet<>();
    for (int column = 0; column < names.size(); column++) {
      String name = names.get(column);
      if (!name.isEmpty() && !seen.add(name)) {
        throw source.error(
            line,
            column + 1L,
            "the header has "
                + Trees.show(name)
                + " twice; rename one, or give --skip-rows if the header is further down, or"
                + " --no-header");
      }
    }
  }

  private List<String> withBlanksNamed(List<String> names, long line) {
    Set<String> taken = new HashSet<>(names);
    List<String> keys = new ArrayList<>();
    List<String> madeUp = new ArrayList<>();
    for (String name : names) {
      String key = name;
      if (name.isEmpty()) {
        key = madeUpName(keys.size());
        while (!taken.add(key)) {
          key += "_";
        }
        madeUp.add(key);
      }
      keys.add(key);
    }
    if (!madeUp.isEmpty()) {
      source.note(
          CaveatCode.UNNAMED_COLUMNS,
          line,
          "where the header is blank, the keys are made up: "
              + Source.firstFew(madeUp)
              + ". Keys count towards sizes, so name the columns, or give --skip-rows if the header"
              + " is further down.");
    }
    return keys;
  }

  private static String madeUpName(int column) {
    return "column" + (column + 1);
  }

  private static boolean isNumber(String cell) {
    return Quantities.number(cell).isPresent();
  }
}
