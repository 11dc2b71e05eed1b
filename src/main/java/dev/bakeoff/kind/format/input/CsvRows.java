package dev.bakeoff.kind.format.input;

import dev.bakeoff.io.Delimited;
import dev.bakeoff.io.TextFile;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits a table into rows, making sure that a stray quote never merges rows unnoticed. TSV needs
 * care: spreadsheets quote its cells as in CSV, while many programs write a quote as plain text.
 */
record CsvRows(TextFile file, char delimiter, Source source) {

  List<Delimited.Row> read(Reading.@Nullable Quotes given) throws IOException {
    if (given != null) {
      return split(given);
    }
    return delimiter == '\t' ? withTabs() : withQuotedCells();
  }

  private List<Delimited.Row> split(Reading.Quotes quotes) throws IOException {
    try (Reader text = file.open()) {
      return Delimited.allRows(text, delimiter, quotes == Reading.Quotes.CSV, source.name());
    }
  }

  private List<Delimited.Row> withQuotedCells() throws IOException {
    List<Delimited.Row> rows;
    try {
      rows = split(Reading.Quotes.CSV);
    } catch (BadInput e) {
      throw new BadInput(e.getMessage() + "; if quotes are part of the text, give --quotes text");
    }
    return withoutMergedRows(rows);
  }

  /** Where the quotes cannot be those of CSV, they can only be text. */
  private List<Delimited.Row> withTabs() throws IOException {
    List<Delimited.Row> rows;
    try {
      rows = split(Reading.Quotes.CSV);
    } catch (BadInput quotesDoNotPair) {
      return split(Reading.Quotes.TEXT);
    }
    return hasRaggedRowOfSeveralLines(rows) ? split(Reading.Quotes.TEXT) : withoutMergedRows(rows);
  }

  /**
   * Refuses a table whose cells of several lines could all be rows between two stray quotes. One
   * that cannot be shows that the file's writer quotes such cells.
   */
  private List<Delimited.Row> withoutMergedRows(List<Delimited.Row> rows) {
    List<Delimited.Row> spanning = rows.stream().filter(Delimited.Row::spansLines).toList();
    if (!spanning.isEmpty() && spanning.stream().allMatch(row -> row.looksLikeSeveral(delimiter))) {
      throw source.error(
          spanning.get(0).line(),
          1,
          "a quoted cell takes in lines that look like rows; give --quotes text if they are rows,"
              + " or --quotes csv if they are one cell");
    }
    return rows;
  }

  private static boolean hasRaggedRowOfSeveralLines(List<Delimited.Row> rows) {
    int width =
        rows.stream()
            .filter(row -> row.filled() > 1)
            .mapToInt(row -> row.cells().size())
            .findFirst()
            .orElse(1);
    return rows.stream()
        .anyMatch(row -> row.cells().size() != width && row.filled() > 1 && row.spansLines());
  }
}
