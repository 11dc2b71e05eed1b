package dev.bakeoff.format.input;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The flags that settle how a file is read. Null leaves the matter to the file. */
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
    YAML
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

  public Object toJson() {
    return Json.object(
        "syntax",
        syntax,
        "encoding",
        encoding,
        "delimiter",
        delimiter,
        "decimal",
        decimal,
        "skip_rows",
        skipRows,
        "no_header",
        noHeader,
        "quotes",
        quotes,
        "nulls",
        nulls);
  }

  public static Reading fromJson(Node json) {
    return new Reading(
        json.get("syntax").isPresent()
            ? Words.parse(Syntax.class, json.get("syntax").text())
            : null,
        json.get("encoding").textOrNull(),
        json.get("delimiter").textOrNull(),
        json.get("decimal").isPresent()
            ? Words.parse(Decimal.class, json.get("decimal").text())
            : null,
        json.get("skip_rows").isPresent() ? json.get("skip_rows").integer() : null,
        json.get("no_header").isTrue(),
        json.get("quotes").isPresent()
            ? Words.parse(Quotes.class, json.get("quotes").text())
            : null,
        json.get("nulls").texts());
  }
}
