package dev.bakeoff.io.table;

import org.jspecify.annotations.Nullable;

/**
 * What the user has said about a table. Whatever is null is worked out from the file.
 *
 * @param skipRows the number of lines above the header
 */
public record TableFlags(
    @Nullable String delimiter,
    @Nullable Quotes quotes,
    @Nullable DecimalMark decimal,
    @Nullable Integer skipRows) {
  public static final TableFlags NONE = new TableFlags(null, null, null, null);

  /** What a quote is: the mark around a cell, as in CSV, or part of the text. */
  public enum Quotes {
    CSV,
    TEXT
  }
}
