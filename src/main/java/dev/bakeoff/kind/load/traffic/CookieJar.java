package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.kind.load.driver.Request;
import io.netty.handler.codec.DateFormatter;
import io.netty.util.NetUtil;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One user's cookies, kept and sent as in RFC 6265, sections 5.2 to 5.4. */
final class CookieJar {
  /** Browsers and curl take this machine to be secure even without TLS. */
  private static final Pattern LOCAL = Pattern.compile("(.*\\.)?localhost|127\\.[\\d.]+|\\[::1]");

  private static final BigInteger LONGEST_AGE = BigInteger.valueOf(Integer.MAX_VALUE);

  private final boolean isPlainHttp;
  private final LongSupplier clockMillis;

  /** As they are sent: longer paths first, and older cookies first among equals. */
  private final List<Cookie> cookies = new ArrayList<>();

  private record Cookie(
      String name,
      String value,
      String domain,
      boolean isForSubdomains,
      String path,
      boolean isSecure,
      long expiryMillis) {
    boolean replaces(Cookie other) {
      return name.equals(other.name) && domain.equals(other.domain) && path.equals(other.path);
    }

    boolean goesTo(String host, String target) {
      return (isForSubdomains ? isWithin(host, domain) : host.equals(domain))
          && target.startsWith(path)
          && (path.endsWith("/")
              || target.length() == path.length()
              || "/?".indexOf(target.charAt(path.length())) >= 0);
    }
  }

  CookieJar(boolean isPlainHttp, LongSupplier clockMillis) {
    this.isPlainHttp = isPlainHttp;
    this.clockMillis = clockMillis;
  }

  /** Takes one Set-Cookie of the reply to this request. */
  void take(String setCookie, Request request) {
    String[] parts = setCookie.split(";", -1);
    String[] pair = parts[0].split("=", 2);
    String host = host(request);
    String domain = attribute(parts, "Domain").replaceFirst("^\\.", "").toLowerCase(Locale.ROOT);
    if (pair.length < 2 || pair[0].isBlank() || !(domain.isEmpty() || isWithin(host, domain))) {
      return;
    }
    String path = attribute(parts, "Path");
    if (!path.startsWith("/")) {
      String file = request.path().split("\\?", 2)[0];
      path = file.substring(0, Math.max(1, file.lastIndexOf('/')));
    }
    keep(
        new Cookie(
            pair[0].strip(),
            pair[1].strip(),
            domain.isEmpty() ? host : domain,
            !domain.isEmpty(),
            path,
            Stream.of(parts).skip(1).anyMatch(part -> part.strip().equalsIgnoreCase("Secure")),
            expiryMillis(attribute(parts, "Max-Age"), attribute(parts, "Expires"))));
  }

  private void keep(Cookie cookie) {
    cookies.replaceAll(old -> cookie.replaces(old) ? cookie : old);
    if (!cookies.contains(cookie)) {
      cookies.add(cookie);
      cookies.sort(Comparator.comparingInt(each -> -each.path.length()));
    }
    dropExpired();
  }

  private void dropExpired() {
    long now = clockMillis.getAsLong();
    cookies.removeIf(cookie -> cookie.expiryMillis <= now);
  }

  /** The last value of this attribute, or an empty text. */
  private static String attribute(String[] parts, String name) {
    for (int i = parts.length - 1; i > 0; i--) {
      String[] pair = parts[i].split("=", 2);
      if (pair.length == 2 && pair[0].strip().equalsIgnoreCase(name)) {
        return pair[1].strip();
      }
    }
    return "";
  }

  private long expiryMillis(String maxAge, String expires) {
    if (maxAge.matches("-?\\d+")) {
      long seconds = new BigInteger(maxAge).max(BigInteger.ZERO).min(LONGEST_AGE).longValue();
      return clockMillis.getAsLong() + 1000 * seconds;
    }
    Date date = DateFormatter.parseHttpDate(expires);
    return date == null ? Long.MAX_VALUE : date.toInstant().toEpochMilli();
  }

  /** The host that the server is told of, which is the one that it sets cookies for. */
  private static String host(Request request) {
    String host = BaseUrl.find(request.headers(), "Host").orElse("").toLowerCase(Locale.ROOT);
    int port = host.lastIndexOf(':');
    return port > host.lastIndexOf(']') ? host.substring(0, port) : host;
  }

  /** Neither an address nor a top-level domain has subdomains that share cookies. */
  private static boolean isWithin(String host, String domain) {
    return host.equals(domain)
        || (host.endsWith("." + domain)
            && domain.contains(".")
            && !NetUtil.isValidIpV4Address(host));
  }

  /**
   * The request with its cookies. They take the place of any of the same name that it has already,
   * such as a recorded session's.
   */
  Request addTo(Request request) {
    dropExpired();
    if (cookies.isEmpty()) {
      return request;
    }
    String host = host(request);
    List<Cookie> due =
        cookies.stream()
            .filter(cookie -> cookie.goesTo(host, request.path()))
            .filter(cookie -> !cookie.isSecure || !isPlainHttp || LOCAL.matcher(host).matches())
            .toList();
    if (due.isEmpty()) {
      return request;
    }
    List<Map.Entry<String, String>> headers = new ArrayList<>(request.headers().size() + 1);
    StringJoiner line = new StringJoiner("; ");
    for (Map.Entry<String, String> header : request.headers()) {
      if (header.getKey().equalsIgnoreCase("Cookie")) {
        Stream.of(header.getValue().split(";", 0))
            .map(String::strip)
            .filter(own -> due.stream().noneMatch(cookie -> own.startsWith(cookie.name + "=")))
            .forEach(line::add);
      } else {
        headers.add(header);
      }
    }
    due.forEach(cookie -> line.add(cookie.name + "=" + cookie.value));
    headers.add(Map.entry("Cookie", line.toString()));
    return new Request(request.method(), request.path(), headers, request.body(), false);
  }

  Stream<String> values() {
    return cookies.stream().map(Cookie::value);
  }
}
