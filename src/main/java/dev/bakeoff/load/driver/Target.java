package dev.bakeoff.load.driver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.model.BadInput;
import java.net.URL;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A URL, taken apart.
 *
 * @param host without the brackets of IPv6
 * @param path with its query, in ASCII
 */
public record Target(
    String url,
    String scheme,
    @Nullable String userInfo,
    String host,
    int port,
    String authority,
    String path) {
  private static final Pattern URL =
      Pattern.compile(
          "(?s)(\\w+)://(?:([^/]*)@)?((\\[[^\\]]+]|[^:/?#\\s\\[]+)(?::(\\d{1,5}))?)([/?][^#]*)?(?:#.*)?");

  public static Target parse(String url, boolean overUnixSocket) {
    if (url.startsWith("jdbc:")) {
      return new Target(url, "jdbc", null, "", 0, "", "");
    }
    Matcher parts = URL.matcher(url);
    if (!parts.matches()) {
      throw new BadInput("'" + url + "' is not a URL such as http://localhost:8080/");
    }
    String scheme = parts.group(1).toLowerCase(Locale.ROOT);
    Protocols.forScheme(scheme);
    int port =
        parts.group(5) != null
            ? Integer.parseInt(parts.group(5))
            : scheme.equals("https") ? 443 : (scheme.equals("http") || overUnixSocket) ? 80 : 0;
    if (port < 1 || port > 65535) {
      throw new BadInput("'" + url + "' needs a port from 1 to 65535");
    }
    StringBuilder path = new StringBuilder();
    for (byte b : requireNonNullElse(parts.group(6), "").getBytes(UTF_8)) {
      path.append(
          b > ' ' && b < 0x7F
              ? String.valueOf((char) b)
              : "%" + HexFormat.of().withUpperCase().toHexDigits(b));
    }
    return new Target(
        url,
        scheme,
        parts.group(2),
        parts.group(4).replaceAll("[\\[\\]]", ""),
        port,
        parts.group(3),
        path.indexOf("/") == 0 ? path.toString() : "/" + path);
  }

  /** The same request, to a port on this machine. */
  public Target atLoopback(int other) {
    return new Target(url, scheme, userInfo, "127.0.0.1", other, authority, path);
  }

  /** A database inside Bakeoff's own process, whose work is Bakeoff's CPU time. */
  public boolean isEmbedded() {
    return scheme.equals("jdbc") && !url.contains("//") && !url.startsWith("jdbc:postgresql");
  }
}
