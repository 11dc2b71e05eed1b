package dev.bakeoff.kind.load.traffic;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A body's Content-Type, which decides how values are written into it. */
final class BodyTypes {
  static final String HEADER = "Content-Type";
  static final String JSON = "application/json";
  static final String FORM = "application/x-www-form-urlencoded";
  static final String MULTIPART = "multipart/form-data";

  private BodyTypes() {}

  /** The type that the body looks like, or an empty text. */
  static String likely(List<Piece> pieces) {
    String body = pieces.isEmpty() || !pieces.get(0).isTemplate() ? "" : pieces.get(0).text();
    String start = body.substring(0, Math.min(body.length(), 200)).stripLeading();
    if (start.startsWith("[") || start.matches("(?s)\\{\\s*[\"}].*")) {
      return JSON;
    }
    if (start.matches("(?s)<[?\\w].*")) {
      return "application/xml";
    }
    return start.matches("(?s)[-\\w.%\\[\\]]+=.*") && !body.strip().contains("\n") ? FORM : "";
  }

  static Escape escapeFor(Optional<String> given, List<Piece> body) {
    String likely = likely(body);
    String type = given.orElse(likely).toLowerCase(Locale.ROOT);
    // curl calls any body a form, JSON too.
    if (type.contains("json") || (type.equals(FORM) && likely.equals(JSON))) {
      return Escape.JSON_TEXT;
    }
    return type.startsWith(FORM) ? Escape.URL : type.contains("xml") ? Escape.XML : Escape.NONE;
  }

  static boolean isMultipart(String type) {
    return type.toLowerCase(Locale.ROOT).startsWith(MULTIPART);
  }
}
