package dev.bakeoff.kind.load.traffic;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.bakeoff.io.Json;
import dev.bakeoff.io.TextFile;
import dev.bakeoff.io.table.DecimalMark;
import dev.bakeoff.io.table.Mistakes;
import dev.bakeoff.io.table.Row;
import dev.bakeoff.io.table.Table;
import dev.bakeoff.io.table.TableFlags;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The file of a {@code --var NAME=file:FILE}: a table with a header, or JSON Lines. */
final class Rows {
  private static final int MOST_MEBIBYTES = 64;
  private static final int SAMPLE_CHARACTERS = 1 << 16;

  /** Each decimal keeps the digits that it was written with. */
  private static final ObjectReader JSON =
      new ObjectMapper()
          .readerFor(Object.class)
          .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private final Path file;
  private final boolean isTable;
  private final Map<String, List<Value>> columns = new LinkedHashMap<>();

  /** For each column that some row of JSON lacks, the first such row's line. */
  private final Map<String, Long> gaps = new HashMap<>();

  private final List<String> remarks = new ArrayList<>();

  private Rows(Path file, TextFile text, TableFlags flags) throws IOException {
    this.file = file;
    isTable =
        !isNamed("(nd)?jsonl?")
            && !text.start(SAMPLE_CHARACTERS).stripLeading().matches("(?s)\\[?\\s*\\{.*");
    if (isTable) {
      readTable(text, flags);
    } else {
      try (Reader reader = text.open()) {
        readJson(reader);
      }
    }
    if (columns.values().stream().allMatch(List::isEmpty)) {
      throw error(
          1, "there are no rows; a table needs a header that names its columns, and then its rows");
    }
  }

  /**
   * A first line with one cell may be a title, or the header of one column whose values hold a
   * delimiter. It is the header if it is the {@code column} that is wanted.
   */
  static Rows of(Path file, String column, TableFlags given) {
    String first =
        InputFiles.read(
            "--var",
            file,
            MOST_MEBIBYTES,
            String.class,
            "first line",
            text -> text.start(SAMPLE_CHARACTERS).strip().lines().findFirst().orElse(""));
    boolean hasOneColumn = first.replace("\"", "").strip().equalsIgnoreCase(column);
    TableFlags flags =
        hasOneColumn && given.skipRows() == null
            ? new TableFlags(requireNonNullElse(given.delimiter(), ","), given.quotes(), null, 0)
            : given;
    return InputFiles.read(
        "--var", file, MOST_MEBIBYTES, Rows.class, flags, text -> new Rows(file, text, flags));
  }

  private boolean isNamed(String extension) {
    return file.toString().matches("(?i).*\\.(" + extension + ")(\\.gz)?");
  }

  private BadInput error(long line, String message) {
    return new BadInput(file + ":" + line + ": " + message);
  }

  private void readTable(TextFile text, TableFlags flags) throws IOException {
    Mistakes mistakes = (line, column, message) -> error(line, message);
    Table table = Table.read(text::open, isNamed("tsv|tab"), flags, row -> false, mistakes);
    List<String> names = table.names();
    List<Row> rows = table.records();
    rows.forEach(row -> Table.requireCells(row, names.size(), names.size(), mistakes));
    for (int i = 0; i < names.size(); i++) {
      int column = i;
      List<Value> values =
          rows.stream().map(row -> Value.untyped(row.cells().get(column))).toList();
      if (!names.get(i).isEmpty() && columns.put(names.get(i), values) != null) {
        throw error(table.header().line(), "two columns are called " + names.get(i));
      }
    }
    table.notices().forEach(each -> remarks.add(file + ":" + each.line() + ": " + each.message()));
    if (IntStream.range(0, names.size()).anyMatch(column -> startsWithUnit(rows, column))) {
      remarks.add(
          file
              + ":"
              + rows.get(0).line()
              + ": this row has text where all the others have a number, and is sent as data. If it"
              + " holds units, delete it.");
    }
  }

  private static boolean startsWithUnit(List<Row> rows, int column) {
    return rows.size() > 2
        && !rows.get(0).cell(column).isBlank()
        && !isNumber(rows.get(0).cell(column))
        && rows.stream().skip(1).allMatch(row -> isNumber(row.cell(column)));
  }

  private static boolean isNumber(String cell) {
    return Stream.of(DecimalMark.values()).anyMatch(mark -> mark.read(cell).isPresent());
  }

  /** What the user should know of how the file was read. */
  List<String> remarks() {
    return remarks;
  }

  private void readJson(Reader reader) throws IOException {
    long firstLine = 0;
    try (MappingIterator<Object> values = JSON.readValues(reader)) {
      while (values.hasNextValue()) {
        long line = values.getParser().currentTokenLocation().getLineNr();
        if (!(values.nextValue() instanceof Map<?, ?> row)) {
          throw error(line, "a row must be a JSON object");
        }
        firstLine = firstLine == 0 ? line : firstLine;
        for (Map.Entry<?, ?> field : row.entrySet()) {
          String name = field.getKey().toString();
          if (!columns.containsKey(name) && line != firstLine) {
            gaps.putIfAbsent(name, firstLine);
          }
          columns
              .computeIfAbsent(name, unused -> new ArrayList<>())
              .add(Value.ofJson(field.getValue()));
        }
        columns.keySet().stream()
            .filter(name -> !row.containsKey(name))
            .forEach(name -> gaps.putIfAbsent(name, line));
      }
    } catch (JsonProcessingException e) {
      throw error(
          e.getLocation() == null ? 1 : e.getLocation().getLineNr(),
          "not JSON: " + Json.describe(e));
    }
  }

  Set<String> columnNames() {
    return columns.keySet();
  }

  /**
   * Throws {@link BadInput} unless every row has this column. Letter case matters only where it
   * must.
   */
  Variable column(String typed) {
    List<String> alike = columns.keySet().stream().filter(typed::equalsIgnoreCase).toList();
    String name = alike.size() == 1 ? alike.get(0) : typed;
    List<Value> values = columns.get(name);
    if (values == null) {
      throw error(
          1,
          "there is no column "
              + name
              + "; the columns are "
              + Text.cut(String.join(", ", columns.keySet()), 200)
              + (isTable ? ". If the header is further down, give --skip-rows" : ""));
    }
    if (gaps.containsKey(name)) {
      throw error(gaps.get(name), "this row has no " + name);
    }
    return draw -> values.get(draw.place(values.size()));
  }
}
