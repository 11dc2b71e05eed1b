package dev.bakeoff.load.driver;

import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Url;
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
  public static Target parse(String url, boolean overUnixSocket) {
    if (url.startsWith("jdbc:")) {
      return new Target(url, "jdbc", null, "", 0, "", "");
    }
    Url parts = Url.parse(url);
    String scheme = parts.scheme();
    Protocols.forScheme(scheme);
    int port =
        parts.portOr(
            scheme.equals("https") ? 443 : (scheme.equals("http") || overUnixSocket) ? 80 : 0);
    if (port == 0) {
      throw new BadInput(Url.quoted(url) + " needs a port from 1 to 65535");
    }
    return new Target(
        url,
        scheme,
        parts.userInfo(),
        parts.host(),
        port,
        parts.hostAndPort(),
        parts.requestTarget());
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
