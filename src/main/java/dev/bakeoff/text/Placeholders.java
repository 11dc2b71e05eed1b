package dev.bakeoff.text;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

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

  /** The template that gives each text when it is filled with the values beside it, if any does. */
  public static Optional<String> templateOf(List<String> texts, List<Map<String, String>> values) {
    if (texts.stream().distinct().count() == 1) {
      return Optional.of(texts.get(0));
    }
    List<String> varying =
        values.get(0).keySet().stream()
            .filter(name -> values.stream().allMatch(each -> each.containsKey(name)))
            .filter(name -> values.stream().map(each -> each.get(name)).distinct().count() > 1)
            .toList();
    StringBuilder template = new StringBuilder();
    int[] at = new int[texts.size()];
    while (IntStream.range(0, at.length).anyMatch(i -> at[i] < texts.get(i).length())) {
      // The same character in every text is the template's own, unless each starts its own value.
      Optional<String> filled =
          varying.stream()
              .filter(
                  name ->
                      IntStream.range(0, at.length)
                          .allMatch(
                              i ->
                                  texts
                                      .get(i)
                                      .startsWith(requireNonNull(values.get(i).get(name)), at[i])))
              .findFirst();
      String next = texts.get(0).substring(at[0], Math.min(at[0] + 1, texts.get(0).length()));
      if (filled.isEmpty()
          && (next.isEmpty()
              || !IntStream.range(0, at.length)
                  .allMatch(i -> texts.get(i).startsWith(next, at[i])))) {
        return Optional.empty();
      }
      template.append(filled.map(name -> "{" + name + "}").orElse(next));
      Arrays.setAll(at, i -> at[i] + filled.map(values.get(i)::get).orElse(next).length());
    }
    return Optional.of(template.toString());
  }

  /** Whether the text has braces that a value might fill. */
  public static boolean occurIn(String text) {
    return text.indexOf('{') >= 0 && PLACEHOLDER.matcher(text).find();
  }

  public static boolean mentions(String text, String name) {
    return !fill(text, Map.of(name, "")).equals(text);
  }
}
