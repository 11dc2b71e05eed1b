package dev.bakeoff.load.traffic;

import dev.bakeoff.load.driver.Target;
import dev.bakeoff.text.PercentCoding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a contender's URL and the headers of the whole study give each of its requests. */
record BaseUrl(String path, List<Map.Entry<String, String>> headers) {
  private static final Pattern ORIGIN = Pattern.compile("^[A-Za-z][-+.\\w]*://[^/?#]*");

  static BaseUrl of(Target target, List<Map.Entry<String, String>> given) {
    List<Map.Entry<String, String>> own =
        new ArrayList<>(List.of(Map.entry("Host", target.authority())));
    if (target.userInfo() != null) {
      own.add(Map.entry("Authorization", PercentCoding.basicAuthorization(target.userInfo())));
    }
    return new BaseUrl(target.path(), overridden(own, given));
  }

  static List<Map.Entry<String, String>> overridden(
      List<Map.Entry<String, String>> usual, List<Map.Entry<String, String>> winners) {
    return Stream.concat(
            usual.stream().filter(header -> find(winners, header.getKey()).isEmpty()),
            winners.stream())
        .toList();
  }

  static Optional<String> find(List<Map.Entry<String, String>> headers, String name) {
    return headers.stream()
        .filter(header -> header.getKey().equalsIgnoreCase(name))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  /** The path and query of a URL or a path, in ASCII. */
  static String pathOf(String text) {
    String rest = text.startsWith("/") ? text : ORIGIN.matcher(text).replaceFirst("");
    int fragment = rest.indexOf('#');
    String path =
        PercentCoding.encodeUnprintable(fragment < 0 ? rest : rest.substring(0, fragment));
    return path.startsWith("/") ? path : "/" + path;
  }

  /** A request's path under this one's, with this one's query after its own. */
  String resolve(String other) {
    if (path.equals("/")) {
      return other;
    }
    int query = path.indexOf('?');
    String folder = query < 0 ? path : path.substring(0, query);
    return (folder.endsWith("/") ? folder.substring(0, folder.length() - 1) : folder)
        + other
        + (query < 0 ? "" : (other.contains("?") ? "&" : "?") + path.substring(query + 1));
  }
}
