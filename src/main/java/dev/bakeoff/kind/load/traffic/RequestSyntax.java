package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.text.BadInput;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads the parts of a request that a user types, and throws {@link BadInput} for what HTTP
 * forbids.
 */
public final class RequestSyntax {
  static final Pattern TOKEN = Pattern.compile("[-!#$%&'*+.^_`|~\\w]+");

  private RequestSyntax() {}

  public static String method(String text) {
    if (!TOKEN.matcher(text).matches()) {
      throw new BadInput("'" + text + "' is not a method");
    }
    return text.toUpperCase(Locale.ROOT);
  }

  public static Map.Entry<String, String> header(String text) {
    String[] parts = text.split(":", 2);
    if (parts.length < 2
        || !TOKEN.matcher(parts[0]).matches()
        || parts[1].chars().anyMatch(c -> c < ' ' && c != '\t')) {
      throw new BadInput("must be 'Name: value' on one line, not '" + text + "'");
    }
    if (parts[0].matches("(?i)content-length|transfer-encoding")) {
      throw new BadInput("Bakeoff sets " + parts[0] + " itself; see --chunked");
    }
    return Map.entry(parts[0], parts[1].strip());
  }
}
