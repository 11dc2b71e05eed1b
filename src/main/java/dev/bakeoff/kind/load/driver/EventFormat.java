package dev.bakeoff.kind.load.driver;

import io.netty.util.AsciiString;
import org.jspecify.annotations.Nullable;

/** How the events of a streamed reply are told apart. */
public enum EventFormat {
  /** The protocol frames them, and its driver reports each with {@link Exchange#event}. */
  MESSAGES,
  /** Server-sent events, which are found in the body. */
  SERVER_SENT,
  /** One JSON value a line, which are found in the body. */
  JSON_LINES;

  private static final String SERVER_SENT_TYPE = "text/event-stream";

  /** JSON lines have no registered type, so each framework has named its own. */
  private static final String[] JSON_LINES_TYPES = {
    "application/x-ndjson",
    "application/ndjson",
    "application/jsonl",
    "application/x-jsonl",
    "application/jsonlines",
    "application/x-jsonlines",
    "application/json-seq",
    "application/stream+json",
    "application/x-json-stream"
  };

  /** The format of a reply with this Content-Type; null if it is no stream. */
  public static @Nullable EventFormat of(@Nullable CharSequence contentType) {
    if (contentType == null) {
      return null;
    }
    int end = 0;
    while (end < contentType.length()
        && contentType.charAt(end) > ' '
        && contentType.charAt(end) != ';') {
      end++;
    }
    for (String type : JSON_LINES_TYPES) {
      if (is(type, contentType, end)) {
        return JSON_LINES;
      }
    }
    return is(SERVER_SENT_TYPE, contentType, end) ? SERVER_SENT : null;
  }

  private static boolean is(String type, CharSequence header, int end) {
    return type.length() == end && AsciiString.regionMatchesAscii(header, true, 0, type, 0, end);
  }
}
