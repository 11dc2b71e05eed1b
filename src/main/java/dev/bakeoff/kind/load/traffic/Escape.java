package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.bakeoff.kind.load.driver.Request;
import java.util.HexFormat;
import java.util.function.IntPredicate;

/** How a value is written where it lands. The result has one character for each byte. */
enum Escape {
  /** A part of a path, of a query or of a form. */
  URL,
  /**
   * A whole path, such as a captured Location. Any origin is dropped, so it leads to the contender.
   */
  PATH,
  HEADER,
  JSON_TEXT,
  /** In JSON, but outside quotes. */
  JSON_VALUE,
  XML,
  NONE;

  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  String apply(Value value) {
    String text = value.text();
    if (value.type() == Value.Type.WHOLE && this != PATH) {
      return text;
    }
    return switch (this) {
      case URL -> pathSegment(Request.asBytes(text));
      case PATH -> BaseUrl.pathOf(text);
      case HEADER -> percentCoded(Request.asBytes(text), c -> c >= ' ' && c != 0x7F);
      case JSON_TEXT ->
          Request.asBytes(new String(JsonStringEncoder.getInstance().quoteAsString(text)));
      case JSON_VALUE ->
          value.isJson() ? Request.asBytes(text) : '"' + JSON_TEXT.apply(value) + '"';
      case XML ->
          Request.asBytes(
              text.replace("&", "&amp;")
                  .replace("<", "&lt;")
                  .replace(">", "&gt;")
                  .replace("\"", "&quot;")
                  .replace("'", "&apos;"));
      case NONE ->
          value.type() == Value.Type.STORED
              ? new String(value.bytes(), ISO_8859_1)
              : Request.asBytes(text);
    };
  }

  static String pathSegment(String bytes) {
    return percentCoded(bytes, Escape::isUnreserved);
  }

  static String formField(String bytes) {
    return pathSegment(bytes).replace("%20", "+");
  }

  private static boolean isUnreserved(int c) {
    return (c < 0x80 && Character.isLetterOrDigit(c)) || "-._~".indexOf(c) >= 0;
  }

  private static String percentCoded(String bytes, IntPredicate safe) {
    StringBuilder coded = new StringBuilder(bytes.length());
    for (int i = 0; i < bytes.length(); i++) {
      char c = bytes.charAt(i);
      if (safe.test(c)) {
        coded.append(c);
      } else {
        coded.append('%').append(HEX.toHexDigits((byte) c));
      }
    }
    return coded.toString();
  }
}
