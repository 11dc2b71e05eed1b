package dev.bakeoff.format.input;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.format.tree.Trees;
import dev.bakeoff.journal.Delimited;
import dev.bakeoff.model.Quantities;
import dev.bakeoff.model.Words;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** CSV and TSV, as a list of records keyed by the header. */
final class CsvInput {
  private final Source source;
  private final Reading reading;

  CsvInput(Source source, Reading reading) {
    this.source = source;
    this.reading = reading;
  }

  Object read(Reader text, String sample, boolean tabsExpected) throws IOException {
    char delimiter = delimiter(sample, tabsExpected);
    List<Delimited.Row> rows = withoutTitle(Delimited.rows(text, delimiter, source.name()));
    if (rows.size() < (reading.noHeader() ? 1 : 2)) {
      throw source.error(
          rows.isEmpty() ? 1 : rows.get(0).line(), 1, "there are no rows of data below the header");
    }
    if (rows.get(0).cells().size() > 1
        && rows.get(0).cells().stream().skip(1).allMatch(cell -> cell.startsWith(" "))) {
      rows =
          rows.stream()
              .map(
                  row ->
                      new Delimited.Row(
                          row.line(), row.cells().stream().map(String::strip).toList()))
              .toList();
    }
    List<String> header = header(rows);
    List<Delimited.Row> body = rows.subList(reading.noHeader() ? 0 : 1, rows.size());
    body.forEach(row -> requireWidth(row, header.size()));
    List<Function<String, @Nullable Object>> types =
        new CsvTypes(source, body).of(header.size(), reading.decimal(), delimiter);
    List<Object> records = new ArrayList<>(body.size());
    for (Delimited.Row row : body) {
      Map<String, @Nullable Object> record = new LinkedHashMap<>();
      for (int i = 0; i < header.size(); i++) {
        record.put(header.get(i), types.get(i).apply(row.cells().get(i)));
      }
      records.add(record);
    }
    return records;
  }

  private char delimiter(String sample, boolean tabsExpected) {
    if (reading.delimiter() != null) {
      return reading.delimiter().charAt(0);
    }
    List<Character> likely = Delimited.likelyDelimiters(sample);
    if (tabsExpected && (likely.contains('\t') || sample.indexOf(likely.get(0)) < 0)) {
      return '\t';
    }
    if (likely.size() > 1) {
      throw source.error(
          1,
          1,
          "cannot tell whether "
              + likely.stream().map(each -> Trees.show(each.toString())).collect(joining(" or "))
              + " separates the cells; give --delimiter");
    }
    return likely.get(0);
  }

  /** Leading rows with one filled cell, above a table of several columns, are a title. */
  private List<Delimited.Row> withoutTitle(List<Delimited.Row> rows) {
    Integer skip = reading.skipRows();
    if (skip != null) {
      return rows.stream().filter(row -> row.line() > skip).toList();
    }
    int first = 0;
    while (first < rows.size()
        && (rows.get(first).filled() == 1 || isComment(rows.get(first), rows))) {
      first++;
    }
    if (first == 0 || first >= rows.size() - 1 || reading.noHeader()) {
      return rows;
    }
    Delimited.Row header = rows.get(first);
    if (first > 10
        || header.cells().stream()
            .filter(cell -> !cell.isBlank())
            .allMatch(cell -> Quantities.number(cell).isPresent())) {
      return rows;
    }
    source.note(
        "title_skipped",
        header.line(),
        "this line is taken as the header, and the text above it as a title. If that is wrong, give"
            + " --skip-rows.");
    return rows.subList(first, rows.size());
  }

  private static boolean isComment(Delimited.Row row, List<Delimited.Row> rows) {
    return row.cells().get(0).startsWith("#")
        && row.cells().size() != rows.get(rows.size() - 1).cells().size();
  }

  private List<String> header(List<Delimited.Row> rows) {
    Delimited.Row row = rows.get(0);
    int width = row.cells().size();
    // Spreadsheets leave empty columns at the right.
    while (isEmptyColumn(rows, width - 1)) {
      width--;
    }
    if (reading.noHeader()) {
      return IntStream.rangeClosed(1, width).mapToObj(column -> "column" + column).toList();
    }
    List<String> names = row.cells().subList(0, width).stream().map(String::strip).toList();
    if (names.stream().allMatch(name -> Quantities.number(name).isPresent())
        && reading.skipRows() == null) {
      throw source.error(
          row.line(),
          1,
          "the first row is all numbers; give --no-header if it is data, or --skip-rows "
              + (row.line() - 1)
              + " if it is the header");
    }
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name)) {
        throw source.error(
            row.line(),
            seen.size() + 1L,
            "the header has "
                + (name.isEmpty() ? "two empty cells" : Trees.show(name) + " twice")
                + "; rename one, or give --skip-rows if the header is further down, or"
                + " --no-header");
      }
    }
    return names;
  }

  private static boolean isEmptyColumn(List<Delimited.Row> rows, int column) {
    return rows.stream()
        .allMatch(row -> column >= row.cells().size() || row.cells().get(column).isBlank());
  }

  private void requireWidth(Delimited.Row row, int width) {
    List<String> cells = row.cells();
    if (cells.size() < width
        || !cells.subList(width, cells.size()).stream().allMatch(String::isBlank)) {
      throw source.error(
          row.line(),
          Math.min(cells.size(), width) + 1L,
          "this row has "
              + Words.count(cells.size(), "cell")
              + " and the header has "
              + width
              + "; mend the row, or give --skip-rows if the header is further down, or"
              + " --delimiter");
    }
  }
}
