package dev.bakeoff.plan;

import static dev.bakeoff.plan.ValueTypes.choice;
import static dev.bakeoff.plan.ValueTypes.count;

import dev.bakeoff.io.table.DecimalMark;
import dev.bakeoff.io.table.TableFlags;
import dev.bakeoff.text.BadInput;
import java.util.List;

/** The options that the table reader's refusals name, for each command that reads a table. */
public final class TableOptions {
  private static final Option<String> DELIMITER =
      Option.of(
          "delimiter",
          TableOptions::delimiter,
          "CHAR",
          "What separates a table's cells; tab for a tab.");
  private static final Option<TableFlags.Quotes> QUOTES =
      Option.of(
          "quotes",
          choice(TableFlags.Quotes.class),
          "KIND",
          "csv if quotes enclose a table's cells, text if they are part of them.");
  private static final Option<Integer> SKIP_ROWS =
      Option.of("skip-rows", count(0), "N", "Lines above a table's header.");
  private static final Option<DecimalMark> DECIMAL =
      Option.of(
          "decimal",
          choice(DecimalMark.class),
          "MARK",
          "The decimal mark in a table: point or comma.");

  /** For a table whose cells stay text. */
  public static final List<Option<?>> FOR_TEXT = List.of(DELIMITER, QUOTES, SKIP_ROWS);

  /** For a table whose numbers are read. */
  public static final List<Option<?>> FOR_NUMBERS = List.of(DELIMITER, QUOTES, SKIP_ROWS, DECIMAL);

  private TableOptions() {}

  public static TableFlags flags(Options options) {
    return new TableFlags(
        options.orNull(DELIMITER),
        options.orNull(QUOTES),
        options.orNull(DECIMAL),
        options.orNull(SKIP_ROWS));
  }

  private static String delimiter(String text) {
    String delimiter = text.equals("tab") || text.equals("\\t") ? "\t" : text;
    if (!delimiter.matches("[^\"#\\r\\n]")) {
      throw new BadInput("must be one character, or tab; it cannot be a quote or #");
    }
    return delimiter;
  }
}
