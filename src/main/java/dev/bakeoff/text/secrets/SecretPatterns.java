package dev.bakeoff.text.secrets;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds secrets in free text by what stands before them. */
final class SecretPatterns {
  private static final String NAME = "(?<name>[A-Za-z_][\\w.-]{0,99}+)";
  private static final String QUOTED =
      "'(?<single>[^'\\n]*+)'|\"(?<double>(?:[^\"\\\\\\n]++|\\\\.)*+)\"";
  private static final String TO_THE_CLOSING_QUOTE =
      "(?<plain>(?:\\\\.|(?!\\k<quote>).)++)\\k<quote>";

  /** Each has the group {@code name}, and the value in one of {@link #VALUE_GROUPS}. */
  private static final List<Pattern> NAMED =
      Stream.of(
              // NAME=value, in a shell line, a query or a connection string.
              "(?<![\\w.-])-{0,2}"
                  + NAME
                  + "=(?!=)(?:"
                  + QUOTED
                  + "|(?<plain>(?:\\\\ |[^&;\\s\"'])++))",
              // 'NAME=two words', unless more assignments follow.
              "(?<![^\\s=])(?<quote>['\"])" + NAME + "=(?![^'\"]*[=&;])" + TO_THE_CLOSING_QUOTE,
              // --name value
              "(?<![^\\s'\"])--?"
                  + NAME
                  + "[ \\t]++(?:"
                  + QUOTED
                  + "|(?<plain>[^-\\s\"'|&;<>][^\\s\"'|&;<>]*+))",
              // "name": "value", as in JSON.
              "['\"]" + NAME + "['\"]\\s{0,8}:\\s{0,8}(?:" + QUOTED + ")",
              // The same with escaped quotes, as inside a shell's double quotes.
              "\\\\\"" + NAME + "\\\\\"\\s{0,8}:\\s{0,8}\\\\\"(?<plain>[^\\\\\"]++)",
              // 'Name: value', a header in a shell line.
              "(?<!\\w\\w)(?<quote>['\"])" + NAME + ":[ \\t]*+" + TO_THE_CLOSING_QUOTE,
              // A header on a line of its own.
              "(?mi)^(?:[<>] )?(?=x-|api|private-|(?:proxy-)?authorization:|(?:set-)?cookie:|\\S++"
                  + " *+\\S++$)"
                  + NAME
                  + ":[ \\t]*+(?<plain>.++)",
              // Elsewhere, a header only if its value cannot be an ordinary word or a file's name.
              "(?<![\\w./@-])"
                  + NAME
                  + ":(?:[ \\t]*+)(?<plain>(?i:bearer|basic)"
                  + " ++[^\\s\"']++|[\\w-]++=[^\\s\"';]++(?:;"
                  + " ?[\\w-]++=[^\\s\"';]++)*+|(?=[\\w-]*\\d)[\\w-]{7,}+(?![./:]))")
          .map(Pattern::compile)
          .toList();

  private static final List<String> VALUE_GROUPS = List.of("plain", "single", "double");

  /** Programs that take a password without naming it. */
  private static final List<Pattern> UNNAMED =
      Stream.of(
              "\\bcurl\\b.{0,512}?\\s(?:-u|--user)[ =]?(?<quote>['\"])[^\\s:]{1,256}:"
                  + TO_THE_CLOSING_QUOTE,
              "\\bcurl\\b.{0,512}?\\s(?:-u|--user)[ =]?[^\\s:'\"]{1,256}:(?<plain>[^\\s\"']++)",
              "\\b(?:mysql|mariadb)\\w*+\\b.{0,512}?\\s-p(?:" + QUOTED + "|(?<plain>[^\\s\"']++))",
              "[?&;](?i:pwd|sig)=(?<plain>[^&;\\s\"']++)")
          .map(Pattern::compile)
          .toList();

  /** {@code $DB_PASSWORD} only says where a secret is. */
  private static final Pattern REFERENCE =
      Pattern.compile("(?:\\w+ )?\\$(?:[A-Z_][A-Z0-9_]*|\\{\\w+}|\\(.*)");

  private SecretPatterns() {}

  /** A secret's place in a text, and the name that gave it away; empty if it had none. */
  record Found(String name, int start, int end) {}

  /** The secrets that follow a secret name or a known program's flag. They may overlap. */
  static List<Found> in(String text, SecretNames names) {
    List<Found> found = new ArrayList<>();
    for (Pattern pattern : NAMED) {
      Matcher match = pattern.matcher(text);
      // A harmless name may have a secret one in its value, as in --env=TOKEN=x.
      for (int from = 0; match.find(from); from = match.end("name")) {
        if (names.isSecret(match.group("name"))) {
          value(match, match.group("name")).ifPresent(found::add);
        }
      }
    }
    for (Pattern pattern : UNNAMED) {
      for (Matcher match = pattern.matcher(text); match.find(); ) {
        value(match, "").ifPresent(found::add);
      }
    }
    return found;
  }

  private static Optional<Found> value(Matcher match, String name) {
    return VALUE_GROUPS.stream()
        .filter(
            group ->
                match.pattern().pattern().contains("<" + group + ">") && match.group(group) != null)
        .filter(
            group ->
                !match.group(group).isBlank()
                    && (group.equals("single") || !REFERENCE.matcher(match.group(group)).matches()))
        .map(group -> new Found(name, match.start(group), match.end(group)))
        .findFirst();
  }
}
