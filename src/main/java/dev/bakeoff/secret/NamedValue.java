package dev.bakeoff.secret;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A value that a text gives under a name, as {@code MODE=fast} and {@code --token X} do.
 *
 * @param written the value as it stands in the text, from {@code start} on
 */
record NamedValue(Form form, String name, int start, String written) {
  private static final String NAME = "(?<name>[A-Za-z_][\\w.-]{0,99}+)";

  /** A shell's word. A quote that is followed by a gap closes a string that began before it. */
  private static final String WORD =
      "(?<value>\\\\\"[^\"\\n]*+\"|(?:'[^'\\n]*+'|\"(?:\\\\.|[^\"\\\\\\n])*+\"(?![,)}]))?+"
          + "(?:'(?![\\s;)|&,])[^'\\n]*+'|\"(?![\\s;)|&,])(?:\\\\.|[^\"\\\\\\n])*+\"|\\\\."
          + "|(?<!['\"])[,)}]|[^\\s'\"&;|<>\\\\,)}])*+)";

  /** Up to the quote that was opened before the name. */
  private static final String REST_OF_QUOTE =
      "(?<value>(?:'\\\\''|\\\\.|(?!\\k<quote>).)++)(?=\\k<quote>)";

  private static final String USER_AND_PASSWORD =
      "[ =]?(?<name>)(?:(?<quote>['\"])[^\\s:'\"]{1,99}+:(?=[^'\"\\n]*+['\"])|[^\\s:'\"]{1,99}+:)"
          + "(?!//)(?<value>(?:(?=[^'\"\\n]*+\\k<quote>)[^'\"\\n]++)|[^\\s'\";|]++)";

  /** {@code $TOKEN} and <code>Bearer {token}</code> only say where a value is. */
  private static final Pattern REFERENCE =
      Pattern.compile(
          "(?:\\w+ )?(?:\\$[A-Z_][A-Z0-9_]*|\\$?\\{[\\w.-]+}|\\$\\(.*|\\*\\*\\*(?: #\\d+)?)");

  /** The ways to write one. Each pattern is tried only on a text that holds its hint. */
  enum Form {
    QUERY_FIELD(
        "=", "(?<=[^\\s&])[?&](?<name>[\\w.%\\[\\]-]{1,99}+)=(?<value>(?:[^&#\\s'\";|<>]|;\\S)++)"),
    ASSIGNMENT("=", "(?<![\\w.?&-])-{0,2}" + NAME + "=(?!=)" + WORD),
    QUOTED_ASSIGNMENT(
        "=",
        "(?<![^\\s=])(?<!-c )(?<quote>['\"])" + NAME + "(?:=| = )(?![^'\"]*[=&;])" + REST_OF_QUOTE),
    HEADER_FLAG(":", "(?:-H|--header)[ =]?(?<quote>['\"])" + NAME + ": *+" + REST_OF_QUOTE),
    BARE_HEADER_FLAG(":", "(?:-H|--header)[ =]?" + NAME + ":" + WORD),
    QUOTED_HEADER(":", "(?<!\\w\\w)(?<quote>['\"])" + NAME + ": *+" + REST_OF_QUOTE),
    /** A header or a YAML key, which unlike prose has a hyphen, a scheme or a single word. */
    HEADER(
        ":",
        "(?m)(?<![\\w./@'\"-])(?!PASS:)(?=\\w++-|(?i:authorization: \\w++ \\S|cookie: [\\w-]++=)"
            + "|(?<=^|^[<>] |  )\\w++: *+\\S++$)"
            + NAME
            + ":[ \\t]*+(?![|>]$)(?<value>.++)"),
    /** A line of an INI file, but neither a call in source code nor a comparison in SQL. */
    SETTING(
        " = ",
        "(?m)(?<![\\w.'\"-])"
            + NAME
            + " ++= ++(?![?:]|\\$\\d|[a-z_]\\w*+[(\\[.])(?<value>\"[^\"\\n]*+\"|'[^'\\n]*+'|.++)"),
    FLAG("-", "(?<![^\\s'\"])--?" + NAME + "(?<!\\.)[ \\t]++(?!-|needs |NAME\\b)" + WORD),
    JSON(":", "['\"]" + NAME + "\\\\?['\"] {0,8}: {0,8}\\\\?(?<quote>['\"])" + REST_OF_QUOTE),
    /** The rest are passwords without a name. */
    LOGIN("--", "--(?:proxy-user|user|login)\\b" + USER_AND_PASSWORD),
    SHORT_LOGIN(
        " -", "\\b(?:curl|https?|xh|ab|hey|oha) (?:[^|;\\n]{0,512}? )?-[uUaA]" + USER_AND_PASSWORD),
    SHORT_PASSWORD(
        " -",
        "\\b(?:(?:mysql|mariadb)\\w*+ (?:[^|;&\\n]{0,512}? )?-p|sshpass -p ?"
            + "|(?:redis|valkey)-\\w++ (?:[^|;&\\n]{0,512}? )?-a )(?<name>)"
            + WORD);

    private final String hint;
    private final Pattern pattern;

    Form(String hint, String pattern) {
      this.hint = hint;
      this.pattern = Pattern.compile(pattern);
    }
  }

  /** Those whose value is written out. They may overlap. */
  static List<NamedValue> allIn(String text) {
    List<NamedValue> all = new ArrayList<>();
    for (Form form : Form.values()) {
      if (!text.contains(form.hint)) {
        continue;
      }
      Matcher match = form.pattern.matcher(text);
      for (int from = 0; match.find(from); ) {
        String written = match.group("value");
        // A value may hold another, as in --env=TOKEN=x. To read a long one again is quadratic.
        from = written.length() < 256 ? match.start("value") : match.end();
        int quote = lengthOfOuterQuote(written);
        NamedValue found =
            new NamedValue(
                form,
                match.group("name"),
                match.start("value") + quote,
                written.substring(quote, written.length() - quote));
        if (!found.written.isBlank() && (written.startsWith("'") || !isReference(found.written))) {
          all.add(found);
        }
      }
    }
    if (all.size() < 2) {
      return all;
    }
    // Within quotes, the value goes on where a shell's word would end.
    Set<Integer> quoted =
        all.stream()
            .filter(each -> each.form == Form.QUOTED_ASSIGNMENT)
            .map(NamedValue::start)
            .collect(Collectors.toSet());
    all.removeIf(each -> each.form == Form.ASSIGNMENT && quoted.contains(each.start));
    return all;
  }

  private static int lengthOfOuterQuote(String word) {
    for (String quote : List.of("\\\"", "\"", "'")) {
      if (word.length() >= 2 * quote.length() && word.startsWith(quote) && word.endsWith(quote)) {
        return quote.length();
      }
    }
    return 0;
  }

  static boolean isReference(String value) {
    return REFERENCE.matcher(value).matches();
  }

  int end() {
    return start + written.length();
  }

  /** What a program is given, once a shell has taken the quotes and backslashes out. */
  String value() {
    return written.replaceAll("\\\\(.)|['\"]", "$1");
  }
}
