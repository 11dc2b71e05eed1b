package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One request of HTTP as the user described it, with its placeholders.
 *
 * @param name what reports call it
 * @param path under the contender's URL; null for that URL itself
 * @param guessesType whether a body that has no Content-Type is to get the one that it looks like
 */
public record HttpLine(
    String name,
    String method,
    @Nullable String path,
    List<Map.Entry<String, String>> headers,
    Body body,
    boolean guessesType)
    implements RequestSpec.WithParts {
  private static final Pattern LINE =
      Pattern.compile(
          "(?s)(?:(?<method>[A-Za-z][-A-Za-z]*)\\s+)?(?<path>[/{](?:\\{[^{}]*}|\\S)*)\\s*(?<body>.*)");

  /** Text, or else a file. */
  public record Body(String text, @Nullable Path file) {
    public static final Body NONE = new Body("", null);

    /** {@code @FILE} is a file. */
    public static Body parse(String text, Path directory) {
      return text.startsWith("@")
          ? new Body("", directory.resolve(text.substring(1).strip()))
          : new Body(text, null);
    }

    public boolean isPresent() {
      return file != null || !text.isEmpty();
    }
  }

  /** Reads {@code METHOD PATH [BODY|@FILE]}. */
  static HttpLine parse(String line, Path directory) {
    Matcher parts =
        RequestLine.parts(
            LINE,
            line,
            "METHOD PATH [BODY|@FILE] with a path that starts with /, as in"
                + " '9 GET /items/{id}'");
    String rest = parts.group("body");
    Body body = rest.matches("HTTP/[\\d.]+\\s*") ? Body.NONE : Body.parse(rest, directory);
    String method =
        requireNonNullElse(parts.group("method"), body.isPresent() ? "POST" : "GET")
            .toUpperCase(Locale.ROOT);
    String path = parts.group("path");
    if (body.isPresent()
        && (method.equals("GET") || method.equals("HEAD"))
        && !rest.matches("(?s)[{\\[@].*")) {
      throw new BadInput(
          RequestLine.quoted(rest)
              + " would be the body of a "
              + method
              + "; in a path, write a space as %20");
    }
    return new HttpLine(method + " " + path, method, path, List.of(), body, true);
  }

  @Override
  public List<Path> files() {
    return Stream.ofNullable(body.file).toList();
  }

  @Override
  public RequestTemplate template(Destination destination, BaseUrl base, Scope scope) {
    return HttpTemplate.of(draft(base, scope), destination, base, scope);
  }

  private Draft draft(BaseUrl base, Scope scope) {
    List<Piece> content = List.of(content(scope));
    List<Map.Entry<String, String>> all =
        new ArrayList<>(base.withHost(BaseUrl.overridden(base.given(), BaseUrl.asBytes(headers))));
    String type = BodyTypes.likely(content);
    if (guessesType && !type.isEmpty() && BaseUrl.find(all, BodyTypes.HEADER).isEmpty()) {
      all.add(Map.entry(BodyTypes.HEADER, type));
    }
    String target =
        path == null ? null : path.startsWith("{") ? Request.asBytes(path) : BaseUrl.pathOf(path);
    return new Draft(name, method, target, all, content, false);
  }

  /** A file of JSON is text, however it was saved. Any other is sent byte for byte. */
  private Piece content(Scope scope) {
    Path file = body.file;
    if (file == null) {
      return Piece.typed(Request.asBytes(body.text));
    }
    byte[] bytes =
        guessesType && file.toString().toLowerCase(Locale.ROOT).endsWith(".json")
            ? InputFiles.text("--request", file, Piece.MOST_TEMPLATE_MEBIBYTES).getBytes(UTF_8)
            : InputFiles.bytes(guessesType ? "the body's file" : "the --body-file", file);
    return Piece.ofFile(bytes, guessesType || scope.isStrict());
  }

  @Override
  public HttpLine with(List<Map.Entry<String, String>> otherHeaders, Body otherBody) {
    return new HttpLine(name, method, path, otherHeaders, otherBody, guessesType);
  }
}
