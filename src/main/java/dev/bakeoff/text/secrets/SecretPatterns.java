package dev.bakeoff.text.secrets;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds secrets in free text by what stands before them. A value is read only after a name that may
 * be secret, and a long one only once, so the time is linear in the text's length.
 */
final class SecretPatterns {
  private static final String NAME = "(?<name>[A-Za-z_][\\w.-]{0,99}+)";

  /** A harmless value is searched for secrets of its own only if it is shorter than this. */
  private static final int LONGEST_REREAD = 256;

  /** The ways in which a value is written. */
  private enum Form {
    /** A shell word after an equals sign, which may also be a field of a query. */
    ASSIGNED,
    /** A shell word after a flag. */
    ARGUMENT,
    /** The rest of the line, or a quoted string. */
    SETTING,
    /** Up to the quote that was opened before the name. */
    REST_OF_QUOTE,
    ESCAPED_STRING,
    REST_OF_LINE,
    /** A header's value that cannot be an ordinary word or a file's name. */
    CREDENTIALS
  }

  /**
   * {@code before} matches what leads up to a value, and is tried only if the text has the hint.
   */
  private record Rule(String hint, Pattern before, Form form) {
    Rule(String hint, String before, Form form) {
      this(hint, Pattern.compile(before), form);
    }
  }

  /** A test runner's "PASS: name" is no header. */
  private static final String HEADER = "(?!PASS:|Pass:)" + NAME + ":[ \\t]*+";

  private static final List<Rule> NAMED =
      List.of(
          // NAME=value, in a shell line, a query or a connection string.
          new Rule("=", "(?<![\\w.-])-{0,2}" + NAME + "=(?!=)", Form.ASSIGNED),
          // 'NAME=two words', unless more assignments follow.
          new Rule(
              "=", "(?<![^\\s=])['\"]" + NAME + "(?:=| = )(?![^'\"]*[=&;])", Form.REST_OF_QUOTE),
          // name = value, on a line of an INI or TOML file.
          new Rule("=", "(?m)^[ \\t]*+" + NAME + "[ \\t]++=(?![=>~])[ \\t]*+", Form.SETTING),
          // The same within a line, unless the value is SQL's column or parameter.
          new Rule(
              "=",
              "(?<![\\w.-])" + NAME + "[ \\t]++=[ \\t]++(?![?:]|\\$\\d|[a-z_]\\w*+\\.[a-z_]++\\b)",
              Form.ARGUMENT),
          // --name value, where the flag does not end a sentence.
          new Rule("-", "(?<![^\\s'\"])--?" + NAME + "(?<!\\.)[ \\t]++(?!-)", Form.ARGUMENT),
          // "name": "value", as in JSON.
          new Rule(":", "['\"]" + NAME + "['\"]\\s{0,8}:\\s{0,8}(?=['\"])", Form.ARGUMENT),
          // The same with escaped quotes, as inside a shell's double quotes.
          new Rule("\\\"", "\\\\\"" + NAME + "\\\\\"\\s{0,8}:\\s{0,8}\\\\\"", Form.ESCAPED_STRING),
          // 'Name: value', a header in a shell line.
          new Rule(":", "(?<!\\w\\w)['\"]" + HEADER, Form.REST_OF_QUOTE),
          // A header on a line of its own.
          new Rule(
              ":",
              "(?m)^(?:[<>] )?(?=(?i:x-|api|private-|(?:proxy-)?authorization:|(?:set-)?cookie:)"
                  + "|\\S++ *+\\S++$)"
                  + HEADER,
              Form.REST_OF_LINE),
          // A header elsewhere.
          new Rule(":", "(?<![\\w./@-])" + HEADER, Form.CREDENTIALS));

  private static final String CURL_USER = "\\bcurl\\b(?:(?!curl ).){0,512}?\\s(?:-u|--user)[ =]?";

  /** Programs that take a password without naming it. */
  private static final List<Rule> UNNAMED =
      List.of(
          new Rule("curl", CURL_USER + "['\"][^\\s:'\"]{1,256}:", Form.REST_OF_QUOTE),
          new Rule("curl", CURL_USER + "[^\\s:'\"]{1,256}:", Form.ARGUMENT),
          new Rule(
              "",
              "\\b(?:mysql|mariadb)\\w*+\\b(?:(?!mysql |mariadb ).){0,512}?\\s-p",
              Form.ARGUMENT),
          // A later -p belongs to the command that sshpass runs.
          new Rule("sshpass", "\\bsshpass(?: ++-v| ++-P *+\\S++){0,4}+ ++-p *+", Form.ARGUMENT),
          new Rule(
              "-a",
              "\\b(?:redis|valkey)-(?:cli|benchmark)\\b(?:(?!-cli )[^|;&\\n]){0,512}?\\s-a ++",
              Form.ARGUMENT),
          new Rule("=", "[?&;](?i:pwd|sig)=", Form.ASSIGNED));

  private static final Pattern IN_SINGLE_QUOTES = Pattern.compile("(?:\\\\.|[^'\\n])++(?=')");
  private static final Pattern IN_DOUBLE_QUOTES = Pattern.compile("(?:\\\\.|[^\"\\n])++(?=\")");
  private static final Pattern UNESCAPED = Pattern.compile("[^\\\\\"]++");
  private static final Pattern LINE = Pattern.compile(".++");
  private static final Pattern CREDENTIALS =
      Pattern.compile(
          "(?i:bearer|basic) ++[^\\s\"']++"
              + "|[\\w-]++=[^\\s\"';]++(?:; ?[\\w-]++=[^\\s\"';]++)*+"
              + "|(?=[\\w-]*\\d)[\\w-]{7,}+(?![./:])");

  /** {@code $DB_PASSWORD} only says where a secret is. */
  private static final Pattern REFERENCE =
      Pattern.compile("(?:\\w+ )?\\$(?:[A-Z_][A-Z0-9_]*|\\{\\w+}|\\(.*)");

  /** Source code, such as {@code token = next(words)}, which a traceback shows. */
  private static final Pattern CALL = Pattern.compile("[a-z_][a-zA-Z_.]*+[(\\[].*");

  /** What follows a flag in a message about that flag. */
  private static final Set<String> PROSE =
      Set.of("NAME", "needs", "takes", "must", "requires", "cannot", "is");

  /**
   * A secret's place in a text.
   *
   * @param name the name that gave it away; empty if it had none
   * @param value the secret without a shell's quotes and backslashes
   */
  record Found(String name, int start, int end, String value) {}

  private final String text;
  private final SecretNames names;
  private final List<Found> found = new ArrayList<>();

  private SecretPatterns(String text, SecretNames names) {
    this.text = text;
    this.names = names;
  }

  /** The secrets that follow a secret name or a known program's flag. They may overlap. */
  static List<Found> in(String text, SecretNames names) {
    SecretPatterns search = new SecretPatterns(text, names);
    for (Rule rule : NAMED) {
      search.apply(rule, true);
    }
    for (Rule rule : UNNAMED) {
      search.apply(rule, false);
    }
    return search.found;
  }

  private void apply(Rule rule, boolean named) {
    if (!text.contains(rule.hint)) {
      return;
    }
    ShellWords words = new ShellWords(text);
    Matcher before = rule.before.matcher(text);
    for (int from = 0; before.find(from); ) {
      String name = named ? before.group("name") : "";
      // A harmless name may have a secret one in its value, as in --env=TOKEN=x.
      from = named ? before.end("name") : before.end();
      ShellWords.Word word =
          named && !names.maySignalSecret(name) ? null : read(rule, before, words).orElse(null);
      if (word == null) {
        continue;
      }
      boolean secret = isLiteral(word, before) && (!named || names.isSecret(name, word.value()));
      if (secret) {
        found.add(new Found(name, word.start(), word.end(), word.value()));
      }
      if (secret || word.end() - word.start() >= LONGEST_REREAD) {
        from = word.end();
      }
    }
  }

  private Optional<ShellWords.Word> read(Rule rule, Matcher before, ShellWords words) {
    int start = before.end();
    return switch (rule.form) {
      case ASSIGNED -> words.at(start, "&;");
      case ARGUMENT -> words.at(start, "&;|<>");
      case SETTING ->
          text.startsWith("'", start) || text.startsWith("\"", start)
              ? words.at(start, "")
              : match(LINE, start);
      case REST_OF_QUOTE ->
          match(insideLastQuote(before.group()), start).map(this::withNestedQuotes);
      case ESCAPED_STRING -> match(UNESCAPED, start);
      case REST_OF_LINE -> match(LINE, start);
      case CREDENTIALS -> match(CREDENTIALS, start);
    };
  }

  private static Pattern insideLastQuote(String lead) {
    return lead.lastIndexOf('"') > lead.lastIndexOf('\'') ? IN_DOUBLE_QUOTES : IN_SINGLE_QUOTES;
  }

  private Optional<ShellWords.Word> match(Pattern pattern, int start) {
    Matcher value = pattern.matcher(text).region(start, text.length());
    return value.lookingAt()
        ? Optional.of(new ShellWords.Word(start, value.end(), value.group()))
        : Optional.empty();
  }

  /** In {@code 'NAME=it'\''s'} the first closing quote does not end the value. */
  private ShellWords.Word withNestedQuotes(ShellWords.Word first) {
    int end = first.end();
    while (text.startsWith("'\\''", end)) {
      int next = text.indexOf('\'', end + "'\\''".length());
      end = next < 0 ? text.length() : next;
    }
    return new ShellWords.Word(
        first.start(), end, text.substring(first.start(), end).replace("'\\''", "'"));
  }

  /** Whether the word is a value itself, and not a reference to one, code or prose. */
  private boolean isLiteral(ShellWords.Word word, Matcher before) {
    String written = text.substring(word.start(), word.end());
    if (written.isBlank()) {
      return false;
    }
    boolean quoted = word.start() > before.end();
    if (quoted && text.charAt(word.start() - 1) == '\'') {
      return true;
    }
    String lead = before.group();
    boolean code = lead.contains(" =") && CALL.matcher(written).matches();
    boolean prose = lead.startsWith("-") && lead.endsWith(" ") && PROSE.contains(written);
    return !REFERENCE.matcher(written).matches() && (quoted || !(code || prose));
  }
}
