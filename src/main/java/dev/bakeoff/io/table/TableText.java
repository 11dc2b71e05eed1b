package dev.bakeoff.io.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import dev.bakeoff.io.table.TableFlags.Quotes;
import dev.bakeoff.text.BadInput;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.SequenceReader;
import org.jspecify.annotations.Nullable;

/**
 * Splits a table's text into rows with FastCSV, and lets no stray quote merge rows unnoticed.
 *
 * @param opener opens the text from its start, each time that it is called
 */
record TableText(IOSupplier<Reader> opener) {
  private static final int LONGEST_ROW = 1 << 30;
  private static final int MOST_CELLS = 1 << 20;
  private static final int SAMPLE_CHARACTERS = 1 << 18;
  private static final int SAMPLE_ROWS = 200;
  private static final String REMEDY = "; if quotes are part of the text, give --quotes text";

  /** Unicode sets these two aside for a program's own use, so no text has them. */
  private static final char NO_QUOTE = '\uFFFE';

  private static final String END = "\uFFFF";

  String sample(long skippedLines) throws IOException {
    try (Reader text = open(skippedLines)) {
      char[] start = new char[SAMPLE_CHARACTERS];
      return new String(start, 0, IOUtils.read(text, start));
    }
  }

  /** The first rows that are not blank. A misplaced quote passes, as the delimiter may be wrong. */
  List<Row> firstRows(int skippedLines, char delimiter, @Nullable Quotes quotes)
      throws IOException {
    return parser(delimiter, quotes)
        .allowExtraCharsAfterClosingQuote(true)
        .build(handler(), sample(skippedLines))
        .stream()
        .map(record -> new Row(skippedLines + record.getStartingLineNumber(), record.getFields()))
        .filter(row -> !row.isBlank())
        .limit(SAMPLE_ROWS)
        .toList();
  }

  /** The header and every row below it, blank or not. */
  List<Row> rows(Layout layout, @Nullable Quotes given, Mistakes mistakes) throws IOException {
    if (given != null) {
      return split(layout, given, mistakes);
    }
    List<Row> rows;
    try {
      rows = split(layout, Quotes.CSV, mistakes);
    } catch (BadInput quotesDoNotPair) {
      // Spreadsheets quote the cells of TSV, but most programs do not. These quotes cannot be a
      // spreadsheet's, so they are text.
      if (layout.delimiter() == '\t') {
        return split(layout, Quotes.TEXT, mistakes);
      }
      throw quotesDoNotPair;
    }
    // One cell of several lines that cannot be rows shows that the file's writer quotes such cells.
    List<Row> spanning = rows.stream().filter(Row::spansLines).toList();
    if (!spanning.isEmpty()
        && spanning.stream().allMatch(row -> mayBeSeveral(row, layout.delimiter()))) {
      throw mistakes.at(
          spanning.get(0).line(),
          1,
          "a quoted cell takes in lines that look like rows; give --quotes text if they are rows,"
              + " or --quotes csv if they are one cell");
    }
    return rows;
  }

  /** Whether a cell's lines would each be a row as wide as this one, were the cell not quoted. */
  private static boolean mayBeSeveral(Row row, char delimiter) {
    int width = row.cells().size();
    String mark = String.valueOf(delimiter);
    for (int column = 0; column < width; column++) {
      String unquoted =
          mark.repeat(column) + row.cells().get(column) + mark.repeat(width - 1 - column);
      List<String> lines = unquoted.lines().filter(line -> !line.isEmpty()).toList();
      if (lines.size() > 1
          && lines.stream()
              .allMatch(line -> line.chars().filter(c -> c == delimiter).count() == width - 1)) {
        return true;
      }
    }
    return false;
  }

  private List<Row> split(Layout layout, Quotes quotes, Mistakes mistakes) throws IOException {
    long skippedLines = layout.header().line() - 1;
    boolean isPadded = layout.isPadded();
    List<Row> rows = new ArrayList<>();
    // FastCSV accepts a quote that is never closed. Such a quote takes in this added last row.
    try (Reader text = open(skippedLines);
        CsvReader<CsvRecord> records =
            parser(layout.delimiter(), quotes)
                .trimWhitespacesAroundQuotes(isPadded)
                .build(handler(), new SequenceReader(text, new StringReader("\n" + END)))) {
      for (CsvRecord record : records) {
        Row row = new Row(skippedLines + record.getStartingLineNumber(), record.getFields());
        rows.add(isPadded ? row.stripped() : row);
      }
    } catch (UncheckedIOException | CsvParseException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      // FastCSV tells the line only in its message.
      Matcher line = Pattern.compile("line (\\d+)").matcher(String.valueOf(e.getMessage()));
      throw mistakes.at(
          skippedLines + (line.find() ? Long.parseLong(line.group(1)) : 1),
          1,
          "in this row, text follows a closing quote; a quote inside a quoted cell must be doubled"
              + REMEDY);
    }
    Row last = rows.remove(rows.size() - 1);
    if (!last.cells().equals(List.of(END))) {
      throw mistakes.at(
          last.line(),
          last.cells().size(),
          "the quote that opens this cell is never closed" + REMEDY);
    }
    return rows;
  }

  private Reader open(long skippedLines) throws IOException {
    BufferedReader text = IOUtils.toBufferedReader(opener.get());
    long skipped = 0;
    while (skipped < skippedLines && text.readLine() != null) {
      skipped++;
    }
    return text;
  }

  private static CsvReader.CsvReaderBuilder parser(char delimiter, @Nullable Quotes quotes) {
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .quoteCharacter(quotes == Quotes.TEXT ? NO_QUOTE : '"')
        .skipEmptyLines(false)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .maxBufferSize(LONGEST_ROW);
  }

  private static CsvRecordHandler handler() {
    return CsvRecordHandler.builder()
        .maxFieldSize(LONGEST_ROW)
        .maxRecordSize(LONGEST_ROW)
        .maxFields(MOST_CELLS)
        .build();
  }
}
