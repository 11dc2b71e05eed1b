package dev.bakeoff.journal;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import dev.bakeoff.model.BadInput;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Splits CSV and its relatives into rows, leaving out the blank ones. */
public final class Delimited {
  private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
  private static final int LONGEST_ROW = 1 << 30;
  private static final Pattern EXCEL_HINT = Pattern.compile("\"?sep=(.)\"?\\R");

  private Delimited() {}

  /** A row, and the line on which it starts. */
  public record Row(long line, List<String> cells) {
    public long filled() {
      return cells.stream().filter(cell -> !cell.isBlank()).count();
    }
  }

  /** The delimiters that split the sample most evenly; more than one is a tie. */
  public static List<Character> likelyDelimiters(String sample) {
    Matcher hint = EXCEL_HINT.matcher(sample);
    if (hint.lookingAt()) {
      return List.of(hint.group(1).charAt(0));
    }
    TreeMap<Long, List<Character>> byScore = new TreeMap<>();
    for (char delimiter : DELIMITERS) {
      try (CsvReader<CsvRecord> rows =
          builder(delimiter).allowExtraCharsAfterClosingQuote(true).ofCsvRecord(sample)) {
        Map<Integer, Long> widths =
            rows.stream()
                .limit(200)
                .map(CsvRecord::getFieldCount)
                .filter(width -> width > 1)
                .collect(Collectors.groupingBy(width -> width, Collectors.counting()));
        widths.values().stream()
            .max(Long::compare)
            .ifPresent(
                score -> byScore.computeIfAbsent(score, key -> new ArrayList<>()).add(delimiter));
      } catch (IOException | CsvParseException e) {
        // This delimiter does not fit.
      }
    }
    return byScore.isEmpty() ? List.of(',') : byScore.lastEntry().getValue();
  }

  private static CsvReader.CsvReaderBuilder builder(char delimiter) {
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .maxBufferSize(LONGEST_ROW);
  }

  /** Errors start with {@code name:line:column}, where the column counts cells. */
  public static List<Row> rows(Reader text, char delimiter, String name) throws IOException {
    List<Row> rows = new ArrayList<>();
    // The parser accepts an unclosed quote, but one would swallow this last row.
    String end = "\uFFFF";
    Reader ended =
        new Reader() {
          private final Reader tail = new StringReader("\n" + end);

          @Override
          public int read(char[] buffer, int offset, int length) throws IOException {
            int count = text.read(buffer, offset, length);
            return count >= 0 ? count : tail.read(buffer, offset, length);
          }

          @Override
          public void close() {}
        };
    try (CsvReader<CsvRecord> reader =
        builder(delimiter)
            .build(
                CsvRecordHandler.builder()
                    .maxFieldSize(LONGEST_ROW)
                    .maxRecordSize(LONGEST_ROW)
                    .maxFields(1 << 20)
                    .build(),
                ended)) {
      for (CsvRecord record : reader) {
        Row row = new Row(record.getStartingLineNumber(), record.getFields());
        if (row.filled() > 0
            && !(row.line == 1 && row.cells.get(0).startsWith("sep=") && row.filled() == 1)) {
          rows.add(row);
        }
      }
    } catch (CsvParseException e) {
      Matcher line = Pattern.compile("line (\\d+)").matcher(String.valueOf(e.getMessage()));
      throw new BadInput(
          name
              + ":"
              + (line.find() ? line.group(1) : "1")
              + ":1: in this row, text follows a closing quote; a quote inside a quoted cell must"
              + " be doubled");
    }
    Row last = rows.remove(rows.size() - 1);
    if (!last.cells.equals(List.of(end))) {
      throw new BadInput(
          name
              + ":"
              + last.line
              + ":"
              + last.cells.size()
              + ": the quote that opens this cell is never closed");
    }
    return rows;
  }
}
