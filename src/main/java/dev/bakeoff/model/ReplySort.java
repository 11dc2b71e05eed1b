package dev.bakeoff.model;

/** What a reply says of how much work a server did. Journals spell these. */
public enum ReplySort {
  /** Any success but those below, so 200 and 201 are alike. */
  FULL("a full reply"),
  PARTIAL("a part (206)"),
  NO_CONTENT("no content (204)"),
  NO_EVENTS("a stream without events"),
  /** Redis's nil, or an array with no value in it. */
  EMPTY("an empty reply"),
  NOT_MODIFIED("304 Not Modified"),
  REDIRECT("a redirect"),
  REFUSAL("an error status");

  private final String phrase;

  ReplySort(String phrase) {
    this.phrase = phrase;
  }

  /** The words that follow "it answered with". */
  public String phrase() {
    return phrase;
  }

  /** A 204 is a usual way to say that a write is done, but to a GET it is no answer. */
  public static ReplySort of(int status, String method) {
    return switch (status) {
      case 204 -> method.equals("GET") ? NO_CONTENT : FULL;
      case 206 -> PARTIAL;
      case 304 -> NOT_MODIFIED;
      default -> status < 300 ? FULL : status < 400 ? REDIRECT : REFUSAL;
    };
  }
}
