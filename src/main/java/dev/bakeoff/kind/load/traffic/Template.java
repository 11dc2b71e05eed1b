package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A text with placeholders, which is parsed once. It has one character for each byte. */
final class Template {
  /** Windows writes a GUID in braces, and that is no name. */
  static final Pattern PLACEHOLDER =
      Pattern.compile(
          "\\{(?![-\\p{XDigit}]{36}})([A-Za-z_\\x80-\\xFF][-\\w\\x80-\\xFF]*(?:\\.[^{}\"':,\\n"
              + "]+)?)}");

  /** There is one more of these than of the holes between them. */
  private final List<String> literals = new ArrayList<>(List.of(""));

  private final List<Hole> holes = new ArrayList<>();

  private record Hole(Scope.Source source, Escape escape) {
    String fill(Scope.Values values) {
      return escape.apply(source.in(values));
    }
  }

  private Template() {}

  /**
   * Within {@link Escape#JSON_TEXT}, a placeholder outside quotes becomes a whole value. Unless the
   * text {@code isCopied}, an unknown name is refused wherever its braces cannot be plain text.
   */
  Template(String bytes, Escape escape, Scope scope, boolean isCopied) {
    int done = 0;
    int scanned = 0;
    int depth = 0;
    boolean quoted = false;
    for (Matcher match = PLACEHOLDER.matcher(bytes); match.find(); ) {
      for (; scanned < match.start(); scanned++) {
        char c = bytes.charAt(scanned);
        quoted ^= c == '"';
        depth += c == '{' ? 1 : c == '}' ? -1 : 0;
        scanned += c == '\\' ? 1 : 0;
      }
      Escape here = escape == Escape.JSON_TEXT && !quoted ? Escape.JSON_VALUE : escape;
      boolean isNested = depth > 0 && bytes.charAt(match.start() - 1) != '{';
      String name = text(match.group(1));
      Optional<Scope.Source> source =
          isCopied || mayBePlain(here, isNested)
              ? scope.find(name)
              : Optional.of(scope.require(name, here));
      if (source.isPresent()) {
        append(bytes.substring(done, match.start()));
        holes.add(new Hole(source.get(), here));
        literals.add("");
        done = match.end();
      }
    }
    append(bytes.substring(done));
  }

  /** A query or a header may hold GraphQL or JSON, whose braces lie inside others. */
  private static boolean mayBePlain(Escape place, boolean isNested) {
    return switch (place) {
      case URL, HEADER -> isNested;
      case PATH, JSON_VALUE -> false;
      case JSON_TEXT, XML, NONE -> true;
    };
  }

  /** A body's template, unless nothing in it is to be filled. */
  static Optional<Template> of(List<Piece> body, Escape escape, Scope scope, boolean isCopied) {
    List<Template> parsed =
        body.stream()
            .map(
                piece ->
                    piece.isTemplate()
                        ? new Template(piece.text(), escape, scope, isCopied)
                        : new Template())
            .toList();
    if (parsed.stream().allMatch(template -> template.holes.isEmpty())) {
      return Optional.empty();
    }
    Template whole = new Template();
    for (int i = 0; i < body.size(); i++) {
      Template part = parsed.get(i);
      whole.append(body.get(i).isTemplate() ? part.literals.get(0) : body.get(i).text());
      whole.holes.addAll(part.holes);
      whole.literals.addAll(part.literals.subList(1, part.literals.size()));
    }
    return Optional.of(whole);
  }

  private void append(String literal) {
    literals.set(holes.size(), literals.get(holes.size()) + literal);
  }

  /** What these bytes say in UTF-8. */
  static String text(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  static boolean isOnePlaceholder(String bytes) {
    return PLACEHOLDER.matcher(bytes).matches();
  }

  /** The names in braces, whether or not anything fills them. */
  static Stream<String> namesIn(String bytes) {
    return PLACEHOLDER.matcher(bytes).results().map(match -> text(match.group(1)));
  }

  /** Encodes all but the placeholders that will be filled. */
  static String encodeAround(String bytes, Scope scope, UnaryOperator<String> encoding) {
    StringBuilder encoded = new StringBuilder();
    int done = 0;
    for (Matcher match = PLACEHOLDER.matcher(bytes); match.find(); ) {
      if (scope.find(text(match.group(1))).isPresent()) {
        encoded.append(encoding.apply(bytes.substring(done, match.start()))).append(match.group());
        done = match.end();
      }
    }
    return encoded + encoding.apply(bytes.substring(done));
  }

  Stream<Scope.Source> sources() {
    return holes.stream().map(Hole::source);
  }

  String fill(Scope.Values values) {
    if (holes.isEmpty()) {
      return literals.get(0);
    }
    if (holes.size() == 1) {
      // This is the usual case, and a builder would copy it twice more.
      return literals.get(0).concat(holes.get(0).fill(values)).concat(literals.get(1));
    }
    StringBuilder text = new StringBuilder(literals.get(0));
    for (int i = 0; i < holes.size(); i++) {
      text.append(holes.get(i).fill(values)).append(literals.get(i + 1));
    }
    return text.toString();
  }
}
