package dev.bakeoff.kind.load.traffic;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A whole request, with its placeholders still in it. Its path and headers have one character for
 * each byte.
 *
 * @param name what reports call it
 * @param path under the contender's URL; null for that URL itself
 * @param isCopied whether a program wrote it, so that its braces are not a forgotten {@code --var}
 */
record Draft(
    String name,
    String method,
    @Nullable String path,
    List<Map.Entry<String, String>> headers,
    List<Piece> body,
    boolean isCopied) {
  Draft withoutHeader(String unwanted) {
    List<Map.Entry<String, String>> others =
        headers.stream().filter(header -> !header.getKey().equalsIgnoreCase(unwanted)).toList();
    return new Draft(name, method, path, others, body, isCopied);
  }
}
