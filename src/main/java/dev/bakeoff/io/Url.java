package dev.bakeoff.io;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.secret.UrlPasswords;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.PercentCoding;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A URL with a host, split as RFC 3986 splits it: the authority ends at the first {@code /}, {@code
 * ?} or {@code #}. Unlike {@link java.net.URI}, it takes what people type: unescaped characters,
 * underscores in hosts and {@code @} in a password. No part is decoded.
 *
 * @param scheme in lower case
 * @param host without the brackets of IPv6
 * @param port {@link #NO_PORT} if none is given
 * @param path empty, or starting with a slash
 */
public record Url(
    String scheme,
    @Nullable String userInfo,
    String host,
    int port,
    String path,
    @Nullable String query,
    @Nullable String fragment) {
  public static final int NO_PORT = -1;

  private static final Pattern PARTS =
      Pattern.compile(
          "(?s)(?<scheme>[A-Za-z][-+.\\w]*)://(?:(?<userInfo>[^/?#]*)@)?"
              + "(?:\\[(?<ipv6>[^\\]/?#@]+)]|(?<name>[^:/?#@\\s\\[]+))(?::(?<port>\\d*))?"
              + "(?<path>/[^?#]*)?(?:\\?(?<query>[^#]*))?(?:#(?<fragment>.*))?");

  /** Throws {@link BadInput}, whose message never holds the password. */
  public static Url parse(String text) {
    int separator = text.indexOf("://");
    if (separator >= 0 && UrlPasswords.isAmbiguous(text.substring(separator + 3))) {
      throw new BadInput(
          quoted(text)
              + " has no clear host: in a password, write / as %2F, ? as %3F and # as %23;"
              + " after the host, write @ as %40");
    }
    Matcher parts = PARTS.matcher(text);
    if (!parts.matches()) {
      throw new BadInput(quoted(text) + " is not a URL such as http://localhost:8080/");
    }
    return new Url(
        parts.group("scheme").toLowerCase(Locale.ROOT),
        parts.group("userInfo"),
        requireNonNullElse(parts.group("ipv6"), parts.group("name")),
        port(requireNonNullElse(parts.group("port"), ""), text),
        requireNonNullElse(parts.group("path"), ""),
        parts.group("query"),
        parts.group("fragment"));
  }

  private static int port(String digits, String text) {
    if (digits.isEmpty()) {
      return NO_PORT;
    }
    if (!UrlPasswords.isPort(digits)) {
      throw new BadInput(quoted(text) + " needs a port from 1 to 65535");
    }
    return Integer.parseInt(digits);
  }

  /** What was typed as a URL, in quotes and without its password, for a message. */
  public static String quoted(String text) {
    return "'" + masked(text) + "'";
  }

  /** What was typed as one URL, whether it is one or not, without its password. */
  public static String masked(String text) {
    int separator = text.indexOf("://");
    int start = separator < 0 ? 0 : separator + 3;
    return UrlPasswords.password(text.substring(start))
        .map(
            span ->
                text.substring(0, start + span.start())
                    + "***"
                    + text.substring(start + span.end()))
        .orElse(text);
  }

  /** The host as a URL spells it, with brackets around an IPv6 address. */
  public String bracketedHost() {
    return host.contains(":") ? "[" + host + "]" : host;
  }

  /** The host and any port, as in a Host header. */
  public String hostAndPort() {
    return port == NO_PORT ? bracketedHost() : bracketedHost() + ":" + port;
  }

  public int portOr(int usual) {
    return port == NO_PORT ? usual : port;
  }

  /** The path and query as a request line holds them: in ASCII, and starting with a slash. */
  public String requestTarget() {
    return PercentCoding.encodeUnprintable(
        (path.isEmpty() ? "/" : path) + (query == null ? "" : "?" + query));
  }

  /** Leaves the user information out, so that it cannot be printed by accident. */
  @Override
  public String toString() {
    return scheme + "://" + hostAndPort() + requestTarget();
  }
}
