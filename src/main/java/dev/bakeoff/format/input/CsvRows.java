package dev.bakeoff.format.input;

import dev.bakeoff.io.Delimited;
import dev.bakeoff.io.TextFile;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Optional;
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

  private Optional<Delimited.Row> firstMerged(List<Delimited.Row> rows) {
    return rows.stream().filter(row -> row.looksLikeSeveral(delimiter)).findFirst();
  }

  private List<Delimited.Row> withQuotedCells() throws IOException {
    List<Delimited.Row> rows;
    try {
      rows = split(Reading.Quotes.CSV);
    } catch (BadInput e) {
      throw new BadInput(e.getMessage() + "; if quotes are part of the text, give --quotes text");
    }
    firstMerged(rows)
        .ifPresent(
            row ->
                source.note(
                    CaveatCode.STRAY_QUOTE,
                    row.line(),
                    "a quoted cell takes in lines that look like rows, and they are measured as"
                        + " one. Give --quotes text if they are rows, or --quotes csv if not."));
    return rows;
  }

  private List<Delimited.Row> withTabs() throws IOException {
    try {
      List<Delimited.Row> rows = split(Reading.Quotes.CSV);
      if (firstMerged(rows).isEmpty() && !hasRaggedRowOfSeveralLines(rows)) {
        return rows;
      }
    } catch (BadInput quotesDoNotPair) {
      // The quotes do not parse as CSV quoting, so they are read as part of the text.
    }
    List<Delimited.Row> rows = split(Reading.Quotes.TEXT);
    source.note(
        CaveatCode.STRAY_QUOTE,
        rows.stream()
            .filter(row -> row.cells().stream().anyMatch(cell -> cell.startsWith("\"")))
            .mapToLong(Delimited.Row::line)
            .findFirst()
            .orElse(1),
        "not every quote in this file encloses a cell, so all are kept as text and each line is a"
            + " row. Give --quotes text if that is right, or --quotes csv if not.");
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
