package dev.bakeoff.load.traffic;

import dev.bakeoff.load.driver.Request;
import io.netty.handler.codec.http.cookie.ClientCookieDecoder;
import io.netty.handler.codec.http.cookie.Cookie;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * One user's cookies. All its requests go to one origin, so only a cookie's path and age matter.
 */
final class CookieJar {
  /** By path and name, in the order in which they were first set. */
  private final Map<List<String>, Kept> cookies = new LinkedHashMap<>();

  private record Kept(String name, String value, String path, long expiryMillis) {
    /** RFC 6265, section 5.1.4. */
    boolean goesTo(String target) {
      return target.startsWith(path)
          && (path.endsWith("/")
              || target.length() == path.length()
              || "/?".indexOf(target.charAt(path.length())) >= 0)
          && System.currentTimeMillis() < expiryMillis;
    }
  }

  void take(String setCookie, String requestPath) {
    Cookie cookie = ClientCookieDecoder.LAX.decode(setCookie);
    if (cookie == null) {
      return;
    }
    String path = cookie.path();
    if (path == null || !path.startsWith("/")) {
      String file = requestPath.split("\\?", 2)[0];
      path = file.substring(0, Math.max(1, file.lastIndexOf('/')));
    }
    List<String> key = List.of(path, cookie.name());
    boolean lasts =
        cookie.maxAge() == Cookie.UNDEFINED_MAX_AGE || cookie.maxAge() > Integer.MAX_VALUE;
    if (!lasts && cookie.maxAge() <= 0) {
      cookies.remove(key);
    } else {
      String value = cookie.wrap() ? '"' + cookie.value() + '"' : cookie.value();
      cookies.put(
          key,
          new Kept(
              cookie.name(),
              value,
              path,
              lasts ? Long.MAX_VALUE : System.currentTimeMillis() + 1000 * cookie.maxAge()));
    }
  }

  /** The request with the cookies for its path, after any that it has of its own. */
  Request addTo(Request request) {
    StringJoiner line = new StringJoiner("; ");
    for (Kept cookie : cookies.values()) {
      if (cookie.goesTo(request.path())) {
        line.add(cookie.name + "=" + cookie.value);
      }
    }
    if (line.length() == 0) {
      return request;
    }
    List<Map.Entry<String, String>> headers = new ArrayList<>(request.headers().size() + 1);
    String own = "";
    for (Map.Entry<String, String> header : request.headers()) {
      if (header.getKey().equalsIgnoreCase("Cookie")) {
        own = header.getValue() + "; ";
      } else {
        headers.add(header);
      }
    }
    headers.add(Map.entry("Cookie", own + line));
    return new Request(
        request.method(), request.path(), headers, request.body(), request.binds(), false);
  }

  Stream<String> values() {
    return cookies.values().stream().map(Kept::value);
  }
}
