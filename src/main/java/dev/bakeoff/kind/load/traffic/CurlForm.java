package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What curl makes of {@code -F} and {@code --form-string}. */
final class CurlForm {
  private static final String WORD = "\"(?:[^\"\\\\]++|\\\\.)*+\"|(?!\")[^;]*+";
  private static final Pattern CONTENT =
      Pattern.compile(
          "(?s)(?!\\()(?<mark>[@<]?+)\\s*+(?<word>"
              + WORD
              + ")(?:\\s*;\\s*(?:type=(?<type>[-+.\\w]+/[-+.\\w]+(?:; *charset=[-\\w]+)?)"
              + "|filename=(?<fileName>"
              + WORD
              + ")))*\\s*");

  /** The only endings that curl knows. */
  private static final Map<String, String> TYPES =
      Map.of(
          "gif", "image/gif",
          "jpg", "image/jpeg",
          "jpeg", "image/jpeg",
          "png", "image/png",
          "svg", "image/svg+xml",
          "txt", "text/plain",
          "htm", "text/html",
          "html", "text/html",
          "pdf", "application/pdf",
          "xml", "application/xml");

  private final List<Supplier<Multipart.Part>> parts = new ArrayList<>();
  private final List<Map.Entry<String, String>> typedFields = new ArrayList<>();

  CurlForm(List<CurlOptions.Given> options, CurlFiles files) {
    for (CurlOptions.Given option : options) {
      String[] field = option.value().split("=", 2);
      if (field.length < 2 || field[0].isEmpty()) {
        throw new BadInput("--" + option.name() + " needs NAME=VALUE");
      }
      parts.add(
          option.name().equals("form")
              ? part(field[0], field[1], files)
              : typed(field[0], null, null, field[1]));
    }
  }

  private Supplier<Multipart.Part> part(String name, String content, CurlFiles files) {
    Matcher parsed = CONTENT.matcher(content);
    if (!parsed.matches() || content.matches("(?s)@[^\";]*,.*|<.*;\\s*filename=.*")) {
      throw new BadInput(
          "-F "
              + Text.printable(Template.text(name))
              + "= must have one text, @FILE or <FILE, and after it only ;type= and ;filename=;"
              + " for text with a semicolon, use --form-string");
    }
    String mark = parsed.group("mark");
    String word = unquoted(parsed.group("word"));
    String fileName =
        parsed.group("fileName") != null
            ? unquoted(parsed.group("fileName"))
            : mark.equals("@") ? CurlFiles.withoutFolders(word) : null;
    String type =
        parsed.group("type") != null
            ? parsed.group("type")
            : usualType(fileName, mark.isEmpty() ? null : word);
    if (mark.isEmpty()) {
      return typed(name, fileName, type, word);
    }
    Supplier<byte[]> file = files.add(word);
    return () -> new Multipart.Part(name, fileName, type, new Piece(file.get(), false));
  }

  private Supplier<Multipart.Part> typed(
      String name, @Nullable String fileName, @Nullable String type, String value) {
    typedFields.add(Map.entry(Template.text(name), Template.text(value)));
    return () -> new Multipart.Part(name, fileName, type, Piece.typed(value));
  }

  private static String unquoted(String word) {
    return word.startsWith("\"")
        ? word.substring(1, word.length() - 1).replaceAll("\\\\([\"\\\\])", "$1")
        : word.strip();
  }

  /** The name that is sent decides, and then that of the file which is read. */
  private static @Nullable String usualType(@Nullable String fileName, @Nullable String file) {
    String type = byEnding(fileName) != null ? byEnding(fileName) : byEnding(file);
    if (fileName == null) {
      return "text/plain".equals(type) ? null : type;
    }
    return type == null && file != null ? "application/octet-stream" : type;
  }

  private static @Nullable String byEnding(@Nullable String name) {
    return name == null || !name.contains(".")
        ? null
        : TYPES.get(name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
  }

  void keepSecrets(Masker masker) {
    typedFields.forEach(field -> masker.learn(field.getKey(), field.getValue()));
  }

  boolean isPresent() {
    return !parts.isEmpty();
  }

  List<Piece> read() {
    return Multipart.body(parts.stream().map(Supplier::get).toList(), Multipart.BOUNDARY);
  }
}
