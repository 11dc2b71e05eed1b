package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** What curl makes of {@code -d} and its relatives, for a body or for a query. */
final class CurlData {
  private final List<Function<Scope, Piece>> pieces = new ArrayList<>();

  CurlData(List<CurlOptions.Given> options, CurlFiles files) {
    for (CurlOptions.Given option : options) {
      if (!pieces.isEmpty() && !option.name().equals("json")) {
        pieces.add(scope -> Piece.typed("&"));
      }
      pieces.add(piece(option.name(), option.value(), files));
    }
  }

  private static Function<Scope, Piece> piece(String option, String value, CurlFiles files) {
    if (option.equals("url-query") && value.startsWith("+")) {
      return scope -> Piece.typed(value.substring(1));
    }
    if (option.equals("url-query") || option.equals("data-urlencode")) {
      return encoded(value, files);
    }
    if (option.equals("data-raw") || !value.startsWith("@")) {
      return scope -> Piece.typed(value);
    }
    Supplier<byte[]> file = files.add(value.substring(1));
    boolean keepsLines = option.equals("data-binary") || option.equals("json");
    return scope -> Piece.ofFile(keepsLines ? file.get() : oneLine(file.get()), scope.isStrict());
  }

  private static byte[] oneLine(byte[] bytes) {
    return new String(bytes, ISO_8859_1).replaceAll("[\\r\\n\\x00]", "").getBytes(ISO_8859_1);
  }

  /** Reads {@code [NAME=]TEXT} or {@code [NAME]@FILE}. The name is taken to be encoded already. */
  private static Function<Scope, Piece> encoded(String value, CurlFiles files) {
    int mark = value.indexOf(value.contains("=") ? '=' : '@');
    String name = mark > 0 ? value.substring(0, mark) + "=" : "";
    String rest = value.substring(mark + 1);
    if (mark < 0 || value.charAt(mark) == '=') {
      return scope -> Piece.typed(name + Template.encodeAround(rest, scope, Escape::formField));
    }
    Supplier<byte[]> file = files.add(rest);
    return scope -> {
      String content = new String(file.get(), ISO_8859_1);
      return Piece.typed(content.isEmpty() ? "" : name + Escape.formField(content));
    };
  }

  boolean isPresent() {
    return !pieces.isEmpty();
  }

  List<Piece> read(Scope scope) {
    return pieces.stream().map(piece -> piece.apply(scope)).toList();
  }
}
