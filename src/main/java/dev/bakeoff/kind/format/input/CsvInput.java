package dev.bakeoff.kind.format.input;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.Delimited;
import dev.bakeoff.io.TextFile;
import dev.bakeoff.kind.format.tree.Trees;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** CSV and TSV, as a list of records keyed by the header. */
final class CsvInput {
  private final Source source;
  private final Reading reading;

  CsvInput(Source source, Reading reading) {
    this.source = source;
    this.reading = reading;
  }

  Object read(TextFile file, String sample, boolean tabsExpected) throws IOException {
    char delimiter = delimiter(sample, tabsExpected);
    List<Delimited.Row> all = new CsvRows(file, delimiter, source).read(reading.quotes());
    CsvHeader top = new CsvHeader(source, reading);
    List<Delimited.Row> rows =
        top.withoutTitle(all.stream().filter(row -> row.filled() > 0).toList());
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
    List<String> header = top.keys(rows);
    List<Delimited.Row> body = rows.subList(reading.noHeader() ? 0 : 1, rows.size());
    body.forEach(row -> requireWidth(row, header.size()));
    noteEmptyRows(all, body, header.size());
    List<Function<String, @Nullable Object>> types =
        new CsvTypes(source, body, Set.copyOf(reading.nulls()))
            .of(header, reading.decimal(), delimiter);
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

  /**
   * Adds a caveat for skipped empty rows that are as wide as the table, since each may be a record
   * whose values are all missing.
   */
  private void noteEmptyRows(List<Delimited.Row> all, List<Delimited.Row> body, int width) {
    long first = body.get(0).line();
    long last = body.get(body.size() - 1).line();
    List<Delimited.Row> empty =
        all.stream()
            .filter(row -> row.line() > first && row.line() < last)
            .filter(row -> row.cells().size() >= width && row.filled() == 0)
            .toList();
    if (!empty.isEmpty()) {
      source.note(
          CaveatCode.EMPTY_ROWS,
          empty.get(0).line(),
          "a row whose cells are all empty is not measured, which leaves out "
              + Words.count(empty.size(), "row")
              + ". To keep one, write NA in a cell and give --null NA.");
    }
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
