package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.io.Json;
import java.io.ByteArrayOutputStream;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What fills a placeholder. Its type matters only in JSON and in SQL.
 *
 * @param column what a database's driver gave, if it was captured from a row
 */
record Value(String text, Type type, @Nullable Object column) {
  private static final Pattern JSON_SCALAR =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?|true|false|null");

  /** Text from a command line or a table is {@code UNTYPED}: it may be meant as a number. */
  enum Type {
    TEXT,
    JSON,
    /** A drawn number, which is written the same way everywhere. */
    WHOLE,
    /** Captured from Redis, where a value need not be text. See {@link Value#bytes}. */
    STORED,
    UNTYPED
  }

  Value(String text, Type type) {
    this(text, type, null);
  }

  static Value ofColumn(Object column) {
    return new Value(column.toString(), Type.TEXT, column);
  }

  /** A row's numbers and dates are none, and masking them would deface every message. */
  boolean mayBeToken() {
    return column == null || column instanceof String || column instanceof UUID;
  }

  static Value of(long number) {
    return new Value(Long.toString(number), Type.WHOLE);
  }

  static Value untyped(String text) {
    return new Value(text, Type.UNTYPED);
  }

  /** From what a JSON parser gave. */
  static Value ofJson(@Nullable Object parsed) {
    if (parsed instanceof String string) {
      return new Value(string, Type.TEXT);
    }
    return new Value(parsed instanceof Number ? parsed.toString() : Json.line(parsed), Type.JSON);
  }

  /** Its text in UTF-8. A lone surrogate stands for one byte of a value that was not UTF-8. */
  byte[] bytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.length());
    text.codePoints()
        .forEach(
            c -> {
              if (c < 0x80 || (c >= 0xDC80 && c <= 0xDCFF)) {
                bytes.write(c);
              } else {
                bytes.writeBytes(Character.toString(c).getBytes(UTF_8));
              }
            });
    return bytes.toByteArray();
  }

  /** Whether it can stand in JSON without quotes. */
  boolean isJson() {
    return type == Type.JSON
        || type == Type.WHOLE
        || (type == Type.UNTYPED && JSON_SCALAR.matcher(text).matches());
  }

  /** What SQL is given: a number only if that keeps its spelling, so that 007 stays text. */
  @Nullable Object toBind(boolean asText) {
    if (column != null || (type == Type.JSON && text.equals("null"))) {
      return column;
    }
    if (type == Type.WHOLE && !asText) {
      return Long.valueOf(text);
    }
    try {
      if (!asText && type != Type.TEXT && !text.isEmpty() && text.charAt(0) <= '9') {
        Object number =
            text.contains(".") ? (Object) Double.valueOf(text) : (Object) Long.valueOf(text);
        return number.toString().equals(text) ? number : text;
      }
    } catch (NumberFormatException e) {
      // It is text that starts with a digit or a sign, such as a date.
    }
    return text;
  }
}
