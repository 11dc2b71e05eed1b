package dev.bakeoff.kind.load.traffic;

import com.alibaba.fastjson2.JSON;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.bakeoff.io.Delimited;
import dev.bakeoff.io.Json;
import dev.bakeoff.io.TextFile;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
  private final Map<String, List<Value>> columns = new LinkedHashMap<>();

  /** For each column that some row of JSON lacks, the first such row's line. */
  private final Map<String, Long> gaps = new HashMap<>();

  private Rows(Path file, TextFile text, boolean hasOneColumn) throws IOException {
    this.file = file;
    String sample = text.start(SAMPLE_CHARACTERS);
    try (Reader reader = text.open()) {
      if (file.toString().matches("(?i).*\\.(nd)?jsonl?(\\.gz)?")
          || sample.stripLeading().matches("(?s)\\[?\\s*\\{.*")) {
        readJson(reader);
      } else {
        readTable(
            reader, hasOneColumn ? List.of(',') : Delimited.likelyDelimiters(sample), hasOneColumn);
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
  static Rows of(Path file, String column) {
    String first =
        InputFiles.read(
            "--var",
            file,
            MOST_MEBIBYTES,
            String.class,
            "first line",
            text -> text.start(SAMPLE_CHARACTERS).strip().lines().findFirst().orElse(""));
    boolean hasOneColumn = first.replace("\"", "").strip().equalsIgnoreCase(column);
    return InputFiles.read(
        "--var",
        file,
        MOST_MEBIBYTES,
        Rows.class,
        hasOneColumn,
        text -> new Rows(file, text, hasOneColumn));
  }

  private BadInput error(long line, String message) {
    return new BadInput(file + ":" + line + ": " + message);
  }

  private void readTable(Reader reader, List<Character> delimiters, boolean hasOneColumn)
      throws IOException {
    if (delimiters.size() > 1) {
      throw error(
          1,
          "cannot tell which character separates the cells; quote those that hold a comma, a"
              + " semicolon, a tab or a bar");
    }
    List<Delimited.Row> all = Delimited.rows(reader, delimiters.get(0), file.toString());
    List<Delimited.Row> rows = all.subList(hasOneColumn ? 0 : Delimited.titleRows(all), all.size());
    if (rows.isEmpty()) {
      return;
    }
    List<String> names = rows.get(0).cells().stream().map(String::strip).toList();
    boolean padded =
        names.size() > 1
            && rows.get(0).cells().stream().skip(1).allMatch(cell -> cell.startsWith(" "));
    for (String name : names) {
      if (!name.isEmpty() && columns.put(name, new ArrayList<>()) != null) {
        throw error(rows.get(0).line(), "two columns are called " + name);
      }
    }
    for (Delimited.Row row : rows.subList(1, rows.size())) {
      List<String> cells = row.cells();
      if (cells.size() < names.size()
          || !cells.subList(names.size(), cells.size()).stream().allMatch(String::isBlank)) {
        throw error(
            row.line(),
            "this row has "
                + Words.count(cells.size(), "cell")
                + ", and the header in line "
                + rows.get(0).line()
                + " has "
                + names.size());
      }
      for (int i = 0; i < names.size(); i++) {
        List<Value> column = columns.get(names.get(i));
        if (column != null) {
          column.add(Value.untyped(padded ? cells.get(i).strip() : cells.get(i)));
        }
      }
    }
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
              + Text.cut(String.join(", ", columns.keySet()), 200));
    }
    if (gaps.containsKey(name)) {
      throw error(gaps.get(name), "this row has no " + name);
    }
    return draw -> values.get(draw.place(values.size()));
  }
}
