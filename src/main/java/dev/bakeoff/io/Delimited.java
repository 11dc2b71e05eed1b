package dev.bakeoff.io;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.input.CloseShieldReader;
import org.apache.commons.io.input.SequenceReader;

/** Splits CSV and its relatives into rows. */
public final class Delimited {
  private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
  private static final int LONGEST_ROW = 1 << 30;
  private static final int MOST_TITLE_ROWS = 10;
  private static final Pattern EXCEL_HINT = Pattern.compile("\"?sep=(.)\"?\\R");

  /** Unicode sets these aside for a program's own use, so no text has them. */
  private static final char NO_QUOTE = '\uFFFE';

  private static final String END = "\uFFFF";

  private Delimited() {}

  /** A row, and the line on which it starts. */
  public record Row(long line, List<String> cells) {
    public long filled() {
      return cells.stream().filter(cell -> !cell.isBlank()).count();
    }

    public boolean spansLines() {
      return cells.stream().anyMatch(Row::hasLineBreak);
    }

    private static boolean hasLineBreak(String cell) {
      return cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0;
    }

    /**
     * Whether a cell spans lines that would each be a row as wide as this one, were it not quoted.
     * Two stray quotes have that effect.
     */
    public boolean looksLikeSeveral(char delimiter) {
      for (int column = 0; column < cells.size(); column++) {
        if (hasLineBreak(cells.get(column))) {
          String mark = String.valueOf(delimiter);
          String alone =
              mark.repeat(column) + cells.get(column) + mark.repeat(cells.size() - 1 - column);
          List<Long> widths =
              alone
                  .lines()
                  .filter(text -> !text.isEmpty())
                  .map(text -> 1 + text.chars().filter(c -> c == delimiter).count())
                  .toList();
          if (widths.size() > 1 && widths.stream().allMatch(width -> width == cells.size())) {
            return true;
          }
        }
      }
      return false;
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

  /**
   * How many of these rows, none of them blank, stand above the header. Leading rows with one
   * filled cell, above a table of several columns, are a title.
   */
  public static int titleRows(List<Row> rows) {
    int count = 0;
    while (count < rows.size() && (isTitle(rows.get(count)) || isComment(rows.get(count), rows))) {
      count++;
    }
    boolean isHeaderNext =
        count < rows.size() - 1
            && count <= MOST_TITLE_ROWS
            && rows.get(count).cells.stream()
                .anyMatch(cell -> !cell.isBlank() && Quantities.number(cell).isEmpty());
    return isHeaderNext ? count : 0;
  }

  private static boolean isTitle(Row row) {
    // A data frame of one column is saved with a header like ",name", since its index has no name.
    boolean afterIndex = row.cells.size() == 2 && row.cells.get(0).isBlank();
    return row.filled() == 1 && !afterIndex;
  }

  private static boolean isComment(Row row, List<Row> rows) {
    return row.cells.get(0).startsWith("#")
        && row.cells.size() != rows.get(rows.size() - 1).cells.size();
  }

  private static CsvReader.CsvReaderBuilder builder(char delimiter) {
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .maxBufferSize(LONGEST_ROW);
  }

  /**
   * The rows that are not blank. Errors start with {@code name:line:column}, where the column
   * counts cells.
   */
  public static List<Row> rows(Reader text, char delimiter, String name) throws IOException {
    List<Row> rows = allRows(text, delimiter, true, name);
    rows.removeIf(row -> row.filled() == 0);
    for (Row row : rows) {
      if (row.cells.size() > 1 && row.looksLikeSeveral(delimiter)) {
        throw new BadInput(
            name
                + ":"
                + row.line
                + ":1: a quoted cell takes in lines that look like rows; remove the stray quote,"
                + " or quote its cell and double it");
      }
    }
    return rows;
  }

  /** Every row, blank or not. Without {@code quotedCells}, a quote is text like any other. */
  public static List<Row> allRows(Reader text, char delimiter, boolean quotedCells, String name)
      throws IOException {
    List<Row> rows = new ArrayList<>();
    // The parser accepts an unclosed quote, but one would swallow this last row.
    Reader ended = new SequenceReader(CloseShieldReader.wrap(text), new StringReader("\n" + END));
    try (CsvReader<CsvRecord> reader =
        builder(delimiter)
            .quoteCharacter(quotedCells ? '"' : NO_QUOTE)
            .skipEmptyLines(false)
            .build(
                CsvRecordHandler.builder()
                    .maxFieldSize(LONGEST_ROW)
                    .maxRecordSize(LONGEST_ROW)
                    .maxFields(1 << 20)
                    .build(),
                ended)) {
      for (CsvRecord record : reader) {
        Row row = new Row(record.getStartingLineNumber(), record.getFields());
        if (!(row.line == 1 && row.cells.get(0).startsWith("sep=") && row.filled() == 1)) {
          rows.add(row);
        }
      }
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } catch (CsvParseException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      Matcher line = Pattern.compile("line (\\d+)").matcher(String.valueOf(e.getMessage()));
      throw new BadInput(
          name
              + ":"
              + (line.find() ? line.group(1) : "1")
              + ":1: in this row, text follows a closing quote; a quote inside a quoted cell must"
              + " be doubled");
    }
    Row last = rows.remove(rows.size() - 1);
    if (!last.cells.equals(List.of(END))) {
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
