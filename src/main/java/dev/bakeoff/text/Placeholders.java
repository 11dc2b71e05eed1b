package dev.bakeoff.text;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code {name}} in commands, URLs and templates. */
public final class Placeholders {
  // The built-in names are common as variables too: ${dir} is the shell's, or nginx's.
  private static final Pattern PLACEHOLDER =
      Pattern.compile("(?!(?<=\\$)\\{(?:dir|tmp|port)})\\{([^{}]+)}");

  private Placeholders() {}

  /** Replaces known placeholders in one pass, and leaves other braces alone. */
  public static String fill(String template, Map<String, String> values) {
    if (template.indexOf('{') < 0) {
      return template;
    }
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(
            match -> Matcher.quoteReplacement(values.getOrDefault(match.group(1), match.group())));
  }

  /** Whether the text has braces that a value might fill. */
  public static boolean occurIn(String text) {
    return text.indexOf('{') >= 0 && PLACEHOLDER.matcher(text).find();
  }

  public static boolean mentions(String text, String name) {
    return !fill(text, Map.of(name, "")).equals(text);
  }
}
