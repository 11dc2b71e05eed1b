package dev.bakeoff.kind.load.driver.sql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the statements in SQL text. A semicolon in quotes, a comment or a body ends nothing. */
final class SqlScript {
  private static final String WORD = "[\\w\\x{80}-\\x{10FFFF}][\\w$\\x{80}-\\x{10FFFF}]*+";
  private static final String QUOTED = "'[^']*+'?|\"[^\"]*+\"?";

  private static final Pattern SQLITE_TOKEN =
      anyOf(space("\\n"), "(?<comment>/\\*)", QUOTED, "`[^`]*+`?", "\\[[^]]*+]?", WORD, ".");
  private static final Pattern POSTGRESQL_TOKEN =
      anyOf(
          space("\\r\\n"),
          "(?<comment>/\\*)",
          "[eE]'(?:[^'\\\\]++|\\\\.|'')*+'?",
          QUOTED,
          "(?<tag>\\$(?!\\d)[\\w\\x{80}-\\x{10FFFF}]*+\\$).*?(?:\\k<tag>|\\z)",
          WORD,
          ".");

  private static final Pattern TRIGGER =
      Pattern.compile("(explain (query plan )?)?create (temp |temporary )?trigger");
  private static final int LONGEST_TRIGGER_OPENING = 6;

  /**
   * A verb that writes, and its table. After WITH, it stands first in parentheses, or after the
   * last of them.
   */
  private static final Pattern WRITE =
      Pattern.compile(
          "(?:^|[()] )(insert|update|delete|merge|replace|truncate) (?:or \\w+ )?"
              + "(?:into |from |table )?(?:only )?(?:\\S+ \\. )*([^(),\\s]+)");

  /**
   * One statement.
   *
   * @param words its tokens in lower case, without comments
   * @param hasBody whether it holds statements of its own, as a trigger does
   */
  record Statement(String text, List<String> words, boolean hasBody) {
    String verb() {
      return words.get(0);
    }

    Stream<String> writtenTables() {
      return WRITE.matcher(unquoted()).results().map(write -> write.group(2));
    }

    boolean reads(String table) {
      String withoutInserts =
          WRITE
              .matcher(unquoted())
              .replaceAll(write -> write.group(1).equals("insert") ? "" : "$0");
      return (" " + withoutInserts + " ").contains(" " + table + " ");
    }

    /** Its words, without texts, and without the quotes around names. */
    private String unquoted() {
      return words.stream()
          .filter(word -> !word.matches("(?s)(e?'|\\$).*"))
          .map(word -> word.replaceAll("[\"`\\[\\]]", "").replaceAll("\\s", "_"))
          .collect(joining(" "));
    }

    boolean leavesTransactionOpen(boolean wasOpen) {
      return switch (verb()) {
        case "begin", "start" -> true;
        case "commit", "end", "rollback", "abort" ->
            wasOpen && (words.contains("to") || (words.contains("chain") && !words.contains("no")));
        case "prepare" -> wasOpen && !words.contains("transaction");
        default -> wasOpen;
      };
    }
  }

  private final String sql;
  private final boolean postgresql;
  private final List<Statement> statements = new ArrayList<>();
  private final List<String> tokens = new ArrayList<>();
  private int start;
  private int parentheses;
  private boolean hasBody;

  private SqlScript(String sql, boolean postgresql) {
    this.sql = sql;
    this.postgresql = postgresql;
  }

  static List<Statement> ofSqlite(String sql) {
    return new SqlScript(sql, false).split();
  }

  static List<Statement> ofPostgresql(String sql) {
    return new SqlScript(sql, true).split();
  }

  /** White space or a line comment. The databases differ in which characters end the comment. */
  private static String space(String lineEnds) {
    return "(?<space>[\\s\\x{FEFF}]++|--[^" + lineEnds + "]*+)";
  }

  private static Pattern anyOf(String... tokens) {
    return Pattern.compile(String.join("|", tokens), Pattern.DOTALL);
  }

  /** The pieces of the text, in which a quoted text or a comment is one. */
  static List<String> pieces(String sql, boolean postgresql) {
    SqlScript script = new SqlScript(sql, postgresql);
    List<String> pieces = new ArrayList<>();
    Matcher token = (postgresql ? POSTGRESQL_TOKEN : SQLITE_TOKEN).matcher(sql);
    for (int at = 0; token.find(at); ) {
      at = token.group("comment") != null ? script.endOfComment(token.end()) : token.end();
      pieces.add(sql.substring(token.start(), at));
    }
    return pieces;
  }

  private List<Statement> split() {
    Matcher token = (postgresql ? POSTGRESQL_TOKEN : SQLITE_TOKEN).matcher(sql);
    for (int at = 0; token.find(at); ) {
      at = token.end();
      if (token.group("comment") != null) {
        at = endOfComment(at);
      } else if (token.group().equals(";") && parentheses == 0 && !isInBody()) {
        endStatement(token.start());
      } else if (token.group("space") == null) {
        add(token.group().toLowerCase(Locale.ROOT));
      }
    }
    endStatement(sql.length());
    return statements;
  }

  /** Block comments nest in PostgreSQL, and do not in SQLite. */
  private int endOfComment(int from) {
    int at = from;
    for (int depth = 1; depth > 0 && at < sql.length(); ) {
      int step = sql.startsWith("*/", at) ? -1 : postgresql && sql.startsWith("/*", at) ? 1 : 0;
      depth += step;
      at += step == 0 ? 1 : 2;
    }
    return at;
  }

  private void add(String token) {
    tokens.add(token);
    parentheses += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
    hasBody |= opensBody();
  }

  private boolean opensBody() {
    return postgresql
        ? tokens.get(0).equals("create") && endsWith("begin", "atomic")
        : tokens.size() <= LONGEST_TRIGGER_OPENING
            && TRIGGER.matcher(String.join(" ", tokens)).matches();
  }

  /**
   * The END of a body follows a semicolon, unless the body is empty. The END of a CASE never does.
   */
  private boolean isInBody() {
    return hasBody && !endsWith(";", "end") && !endsWith("begin", "atomic", "end");
  }

  private boolean endsWith(String... last) {
    return tokens.size() >= last.length
        && tokens.subList(tokens.size() - last.length, tokens.size()).equals(List.of(last));
  }

  private void endStatement(int end) {
    if (!tokens.isEmpty()) {
      statements.add(new Statement(sql.substring(start, end), List.copyOf(tokens), hasBody));
    }
    tokens.clear();
    hasBody = false;
    start = end + 1;
  }
}
