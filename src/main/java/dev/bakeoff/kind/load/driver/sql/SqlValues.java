package dev.bakeoff.kind.load.driver.sql;

import static java.time.format.DateTimeFormatter.ISO_OFFSET_TIME;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.Arrays;
import java.util.Date;
import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells a column by its value, so that it is the same whether it came as text or as binary. */
final class SqlValues {
  private static final Pattern NEEDS_QUOTES = Pattern.compile("(?i)^(null)?\\z|[{},\"\\s]");

  private SqlValues() {}

  /** The result holds no tab, and each backslash of the value's own is doubled. */
  static String text(ResultSet rows, int column) throws SQLException {
    return text(rows, column, fetch(rows, column));
  }

  private static String text(ResultSet rows, int column, @Nullable Object value)
      throws SQLException {
    if (value == null) {
      return "\\N";
    }
    if (value instanceof Array array) {
      return elements(array);
    }
    if (value instanceof ResultSet cursor) {
      return rowsOf(cursor);
    }
    if (value instanceof byte[] || value instanceof Blob) {
      return "\\x" + HexFormat.of().formatHex(rows.getBytes(column));
    }
    if (isDecimal(value)) {
      // 2 and 2.0 are the same answer.
      return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
    }
    if (value instanceof Date) {
      return dateOrTime(rows, column);
    }
    boolean isHandle = value instanceof SQLXML || value instanceof Clob;
    return (isHandle ? rows.getString(column) : value.toString())
        .replace("\\", "\\\\")
        .replace("\t", "\\t");
  }

  /**
   * JDBC's own classes drop fractions, offsets and eras when printed. The driver's text keeps them,
   * but PostgreSQL's picks another offset for a binary value than the server does.
   */
  private static String dateOrTime(ResultSet rows, int column) throws SQLException {
    return switch (rows.getMetaData().getColumnTypeName(column)) {
      case "timestamptz" -> inUtc(rows.getObject(column, OffsetDateTime.class));
      case "timetz" -> ISO_OFFSET_TIME.format(timeWithOffset(rows, column));
      default -> rows.getString(column);
    };
  }

  private static String inUtc(OffsetDateTime time) {
    if (time.equals(OffsetDateTime.MAX) || time.equals(OffsetDateTime.MIN)) {
      return time.getYear() > 0 ? "infinity" : "-infinity";
    }
    return time.toInstant().toString().replace('T', ' ');
  }

  private static OffsetTime timeWithOffset(ResultSet rows, int column) throws SQLException {
    try {
      return rows.getObject(column, OffsetTime.class);
    } catch (DateTimeException e) {
      // Java has no 24:00. The driver gives this for it in text, and throws in binary.
      return OffsetTime.MAX;
    }
  }

  /** A value that the driver cannot convert, such as PostgreSQL's $1,000.00, is read as text. */
  static @Nullable Object fetch(ResultSet rows, int column) throws SQLException {
    try {
      return rows.getObject(column);
    } catch (SQLException e) {
      // Class 22 is a fault in converting data, in SQL's standard.
      if (String.valueOf(e.getSQLState()).startsWith("22")) {
        return rows.getString(column);
      }
      throw e;
    }
  }

  private static boolean isDecimal(Object value) {
    return value instanceof BigDecimal
        || ((value instanceof Double || value instanceof Float)
            && Double.isFinite(((Number) value).doubleValue()));
  }

  /** An array as PostgreSQL writes one: {@code {1,NULL,"a b"}}. */
  private static String elements(Array array) throws SQLException {
    // PostgreSQL's driver cannot read a binary array of these as a result set.
    if ("oid".equals(array.getBaseTypeName())) {
      return wholeNumbers(array.getArray());
    }
    int valueColumn = 2;
    StringJoiner all = new StringJoiner(",", "{", "}");
    try (ResultSet elements = array.getResultSet()) {
      while (elements.next()) {
        Object value = fetch(elements, valueColumn);
        String text = value == null ? "NULL" : text(elements, valueColumn, value);
        all.add(value == null || value instanceof Array ? text : quoted(text));
      }
    }
    return all.toString();
  }

  private static String wholeNumbers(@Nullable Object value) {
    if (value instanceof Object[] elements) {
      return Arrays.stream(elements).map(SqlValues::wholeNumbers).collect(joining(",", "{", "}"));
    }
    return value == null ? "NULL" : value.toString();
  }

  private static String rowsOf(ResultSet cursor) throws SQLException {
    StringJoiner all = new StringJoiner(",", "{", "}");
    try (cursor) {
      while (cursor.next()) {
        StringJoiner row = new StringJoiner(",", "(", ")");
        for (int column = 1; column <= cursor.getMetaData().getColumnCount(); column++) {
          row.add(quoted(text(cursor, column)));
        }
        all.add(quoted(row.toString()));
      }
    }
    return all.toString();
  }

  private static String quoted(String text) {
    return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\\\"") + '"' : text;
  }
}
