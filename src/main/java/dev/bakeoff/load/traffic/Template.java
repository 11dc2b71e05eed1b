package dev.bakeoff.load.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A text with placeholders, which is parsed once. It has one character for each byte. */
final class Template {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\{([A-Za-z_\\x80-\\xFF][-\\w\\x80-\\xFF]*(?:\\.[^{}\"':,\\n]+)?)}");

  /** There is one more of these than of the holes between them. */
  private final List<String> literals = new ArrayList<>();

  private final List<Hole> holes = new ArrayList<>();

  private record Hole(Scope.Source source, Escape escape) {}

  /** Within {@link Escape#JSON_TEXT}, a placeholder outside quotes becomes a whole value. */
  Template(String bytes, Escape escape, Scope scope) {
    int done = 0;
    int scanned = 0;
    boolean quoted = false;
    for (Matcher match = PLACEHOLDER.matcher(bytes); match.find(); ) {
      for (; scanned < match.start(); scanned++) {
        quoted ^= bytes.charAt(scanned) == '"';
        scanned += bytes.charAt(scanned) == '\\' ? 1 : 0;
      }
      Optional<Scope.Source> source =
          scope.find(new String(match.group(1).getBytes(ISO_8859_1), UTF_8));
      if (source.isPresent()) {
        literals.add(bytes.substring(done, match.start()));
        holes.add(
            new Hole(
                source.get(), escape == Escape.JSON_TEXT && !quoted ? Escape.JSON_VALUE : escape));
        done = match.end();
      }
    }
    literals.add(bytes.substring(done));
  }

  static boolean isOnePlaceholder(String text) {
    return PLACEHOLDER.matcher(text).matches();
  }

  /** The names in braces, whether or not anything fills them. */
  static Stream<String> namesIn(String text) {
    return PLACEHOLDER.matcher(text).results().map(match -> match.group(1));
  }

  Stream<Scope.Source> sources() {
    return holes.stream().map(Hole::source);
  }

  boolean hasHoles() {
    return !holes.isEmpty();
  }

  String fill(Scope.Values values) {
    if (holes.isEmpty()) {
      return literals.get(0);
    }
    StringBuilder text = new StringBuilder(literals.get(0));
    for (int i = 0; i < holes.size(); i++) {
      Hole hole = holes.get(i);
      text.append(hole.escape.apply(hole.source.in(values))).append(literals.get(i + 1));
    }
    return text.toString();
  }
}
