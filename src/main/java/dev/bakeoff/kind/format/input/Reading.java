package dev.bakeoff.kind.format.input;

import dev.bakeoff.text.BadInput;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The flags that settle how a file is read. Where one is null, it is worked out from the file. */
public record Reading(
    @Nullable Syntax syntax,
    @Nullable String encoding,
    @Nullable String delimiter,
    @Nullable Decimal decimal,
    @Nullable Integer skipRows,
    boolean noHeader,
    @Nullable Quotes quotes,
    List<String> nulls) {
  public static final Reading AUTOMATIC =
      new Reading(null, null, null, null, null, false, null, List.of());
  public static final long LARGEST_BYTES = 1L << 30;
  public static final int DEEPEST = 500;
  static final int LONGEST_NUMBER = 1000;

  /** The kinds of file. */
  public enum Syntax {
    JSON,
    JSONL,
    CSV,
    TSV,
    YAML,
    /** Any file, taken as the bytes that it is. */
    RAW
  }

  /** The decimal mark. */
  public enum Decimal {
    POINT,
    COMMA
  }

  /** What a quote is in a table: the mark around a cell, as in CSV, or part of the text. */
  public enum Quotes {
    CSV,
    TEXT
  }

  public static BadInput tooLarge(String name) {
    return new BadInput(
        name + " is over the limit of 1 GiB, uncompressed; compare on a sample of it");
  }
}
