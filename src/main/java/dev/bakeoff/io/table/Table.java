package dev.bakeoff.io.table;

import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A table as it was read.
 *
 * @param header the first row, without the empty columns that spreadsheets leave at the right
 * @param rows those below it that are not blank. The caller checks them with {@link #requireCells}
 * @param isBelowTitle whether text above the header was left out, and the user did not ask for that
 * @param blankRows those between the others
 * @param totals a last row that adds up the others, and is left out
 */
public record Table(
    Row header,
    List<Row> rows,
    char delimiter,
    boolean isBelowTitle,
    List<Row> blankRows,
    @Nullable Row totals) {
  private static final Pattern TOTAL = Pattern.compile("(?i)((grand )?totals?|sum):?");
  private static final Pattern LETTER = Pattern.compile("\\p{L}");

  /** A spreadsheet adds up exact values, and saves rounded ones. */
  private static final double ROUNDING = 0.001;

  /** Something that was left out of a table, which its user may have meant as data. */
  public record Notice(CaveatCode code, long line, String message) {}

  /**
   * Reads a table, whose header is the first row that {@code isHeader} accepts. If it accepts none,
   * the header is the first row below any title.
   *
   * @param opener opens the text from its start, each time that it is called
   * @param isTsv whether the file's name or the user says so
   */
  public static Table read(
      IOSupplier<Reader> opener,
      boolean isTsv,
      TableFlags flags,
      Predicate<List<String>> isHeader,
      Mistakes mistakes)
      throws IOException {
    TableText text = new TableText(opener);
    Layout layout = Layout.choose(Layout.best(text, flags, isHeader), isTsv, mistakes);
    List<Row> all = text.rows(layout, flags.quotes(), mistakes);
    Row first = all.get(0);
    List<Row> rows = new ArrayList<>(all.size());
    List<Row> blank = new ArrayList<>();
    int width = first.reach();
    for (Row row : all.subList(1, all.size())) {
      (row.isBlank() ? blank : rows).add(row);
      width = Math.max(width, Math.min(row.reach(), first.cells().size()));
    }
    Row totals = endsWithTotals(rows) ? rows.remove(rows.size() - 1) : null;
    blank.removeIf(
        row ->
            rows.isEmpty()
                || row.line() < rows.get(0).line()
                || row.line() > rows.get(rows.size() - 1).line());
    Row header = new Row(first.line(), first.cells().subList(0, width));
    return new Table(header, rows, layout.delimiter(), layout.isBelowTitle(), blank, totals);
  }

  /** Whether the text starts like a table with a header that {@code isHeader} accepts. */
  public static boolean hasHeader(
      IOSupplier<Reader> opener, TableFlags flags, Predicate<List<String>> isHeader)
      throws IOException {
    return Layout.best(new TableText(opener), flags, isHeader).stream()
        .anyMatch(layout -> isHeader.test(layout.header().cells()));
  }

  /**
   * The word alone is not enough, since Total may be a name. The row must have no other word, and a
   * column must add up.
   */
  private static boolean endsWithTotals(List<Row> rows) {
    if (rows.size() < 3) {
      return false;
    }
    Row last = rows.get(rows.size() - 1);
    return TOTAL.matcher(last.filledCells().get(0)).matches()
        && last.filledCells().stream().skip(1).noneMatch(LETTER.asPredicate())
        && IntStream.range(0, last.reach())
            .anyMatch(
                column -> Stream.of(DecimalMark.values()).anyMatch(m -> addsUp(rows, column, m)));
  }

  private static boolean addsUp(List<Row> rows, int column, DecimalMark mark) {
    double[] numbers =
        rows.stream().mapToDouble(row -> mark.read(row.cell(column)).orElse(0)).toArray();
    double total = numbers[numbers.length - 1];
    double sum = IntStream.range(0, numbers.length - 1).mapToDouble(i -> numbers[i]).sum();
    return Math.abs(sum - total) < ROUNDING * Math.abs(total);
  }

  /**
   * The header's cells without the spaces around them. A column without a name has an empty one.
   */
  public List<String> names() {
    return header.stripped().cells();
  }

  /** Says so if a title or a row of totals was left out. */
  public List<Notice> notices() {
    List<Notice> notices = new ArrayList<>();
    if (isBelowTitle) {
      notices.add(
          new Notice(
              CaveatCode.TITLE_SKIPPED,
              header.line(),
              "this line is taken as the header, and the text above it as a title. If that is"
                  + " wrong, give --skip-rows."));
    }
    if (totals != null) {
      notices.add(
          new Notice(
              CaveatCode.TOTALS_SKIPPED,
              totals.line(),
              "this row adds up the others, and is not measured. If it is a record, move it up."));
    }
    return notices;
  }

  /** The rows without the header's repeats, which files have that were joined end to end. */
  public List<Row> records() {
    // In a table of one column, a repeat of the header may as well be a value.
    List<String> names = header.cells();
    return rows.stream()
        .filter(row -> names.size() == 1 || !row.cells().subList(0, row.reach()).equals(names))
        .toList();
  }

  /** Refuses a row that has fewer cells than are needed, or text where the header has no column. */
  public static void requireCells(Row row, int needed, int width, Mistakes mistakes) {
    int count = row.cells().size();
    // A short row of several lines is what two stray quotes in different columns leave.
    if (count < needed || row.reach() > width || (count < width && row.spansLines())) {
      throw mistakes.at(
          row.line(),
          Math.min(count, width) + 1L,
          "this row has "
              + Words.count(count, "cell")
              + " and the header has "
              + width
              + "; mend the row, or give "
              + (row.spansLines()
                  ? "--quotes text if quotes are part of the text"
                  : "--skip-rows if the header is further down, or --delimiter"));
    }
  }
}
