package dev.bakeoff.report.block;

/** A stretch of a paragraph. */
public record Span(Kind kind, String text) {
  /** How a markup language is to treat the text. */
  public enum Kind {
    /** It may hold a user's text, so it is escaped. */
    PROSE,
    /** A user's name for something, which is set as code. */
    NAME,
    /** It is written as it is, so it must never hold a user's text. */
    TRUSTED
  }
}
