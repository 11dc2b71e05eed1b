package dev.bakeoff.kind.load.driver.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * SQL whose {@code :name}s have become JDBC's question marks. {@code {name}} is another way to
 * write one, and a name may be {@code row.column}.
 *
 * @param names one for each question mark, in order
 */
record SqlBinds(String sql, List<String> names) {
  private static final String NAME = "[\\p{L}_][\\p{L}\\w]*";
  private static final Pattern BIND =
      Pattern.compile(
          ":(" + NAME + "(?:\\." + NAME + ")?)|\\{(" + NAME + "[-\\p{L}\\w]*(?:\\.[^{}]+)?)}");

  static SqlBinds of(String text, boolean postgresql) {
    StringBuilder sql = new StringBuilder();
    List<String> names = new ArrayList<>();
    Matcher bind = BIND.matcher(text);
    int at = 0;
    int done = 0;
    int brackets = 0;
    for (String piece : SqlScript.pieces(text, postgresql)) {
      if (at >= done) {
        brackets += piece.equals("[") ? 1 : piece.equals("]") ? -1 : 0;
        if (bind.region(at, text.length()).lookingAt() && !isPartOfSql(text, at, brackets > 0)) {
          names.add(bind.group(1) != null ? bind.group(1) : bind.group(2));
          sql.append(" ? ");
          done = bind.end();
        } else if (postgresql && piece.equals("?")) {
          // The driver takes two of them for jsonb's operator, and the user may have written that.
          sql.append("??");
          done = at + (text.startsWith("??", at) ? 2 : 1);
        } else {
          sql.append(piece);
        }
      }
      at += piece.length();
    }
    return new SqlBinds(sql.toString(), names);
  }

  /** A colon is also half of a cast, {@code ::int}, or in an array's slice, {@code [1:n]}. */
  private static boolean isPartOfSql(String text, int at, boolean inBrackets) {
    char before = at == 0 ? ' ' : text.charAt(at - 1);
    return text.charAt(at) == ':'
        && (before == ':' || (inBrackets && (Character.isLetterOrDigit(before) || before == ')')));
  }
}
