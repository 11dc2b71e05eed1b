package dev.bakeoff.kind.format.input;

import dev.bakeoff.io.TextFile;
import dev.bakeoff.io.table.Row;
import dev.bakeoff.io.table.Table;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CSV and TSV, as a list of records keyed by the header. */
final class CsvInput {
  private final Source source;
  private final Reading reading;

  CsvInput(Source source, Reading reading) {
    this.source = source;
    this.reading = reading;
  }

  Object read(TextFile file, boolean isTsv) throws IOException {
    // Without a header, nothing tells a title from a record, so the first row is taken as it is.
    Table table =
        Table.read(file::open, isTsv, reading.table(), row -> reading.noHeader(), source::error);
    List<Row> body =
        reading.noHeader()
            ? Stream.concat(Stream.of(table.header()), table.rows().stream()).toList()
            : table.records();
    if (body.isEmpty()) {
      throw source.error(table.header().line(), 1, "there are no rows of data below the header");
    }
    List<String> keys = new CsvHeader(source, reading).keys(table.header(), body);
    body.forEach(row -> Table.requireCells(row, keys.size(), keys.size(), source::error));
    noteWhatIsLeftOut(table);
    List<Function<String, @Nullable Object>> types =
        new CsvTypes(source, body, Set.copyOf(reading.nulls()))
            .of(keys, reading.table().decimal(), table.delimiter());
    List<Object> records = new ArrayList<>(body.size());
    for (Row row : body) {
      Map<String, @Nullable Object> record = new LinkedHashMap<>();
      for (int i = 0; i < keys.size(); i++) {
        record.put(keys.get(i), types.get(i).apply(row.cells().get(i)));
      }
      records.add(record);
    }
    return records;
  }

  private void noteWhatIsLeftOut(Table table) {
    table.notices().forEach(each -> source.note(each.code(), each.line(), each.message()));
    // A blank row that is as wide as the table may be a record whose values are all missing.
    int width = table.names().size();
    List<Row> empty =
        table.blankRows().stream().filter(row -> row.cells().size() >= width).toList();
    if (!empty.isEmpty()) {
      source.note(
          CaveatCode.EMPTY_ROWS,
          empty.get(0).line(),
          "a row whose cells are all empty is not measured, which leaves out "
              + Words.count(empty.size(), "row")
              + ". To keep one, write NA in a cell and give --null NA.");
    }
  }
}
