package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.kind.load.driver.Target;
import dev.bakeoff.text.PercentCoding;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a contender's URL and the headers of the whole study give each of its requests. All its text
 * has one character for each byte.
 *
 * @param given the user's headers, with the one for a password in the URL
 */
record BaseUrl(String path, String host, List<Map.Entry<String, String>> given) {
  private static final Pattern ORIGIN = Pattern.compile("^[A-Za-z][-+.\\w]*://[^/?#]*");

  static BaseUrl of(Target target, List<Map.Entry<String, String>> headers) {
    List<Map.Entry<String, String>> login =
        Stream.ofNullable(target.userInfo())
            .map(user -> Map.entry("Authorization", PercentCoding.basicAuthorization(user)))
            .toList();
    return new BaseUrl(
        target.path(), Request.asBytes(target.authority()), overridden(login, asBytes(headers)));
  }

  static List<Map.Entry<String, String>> asBytes(List<Map.Entry<String, String>> headers) {
    return headers.stream()
        .map(header -> Map.entry(header.getKey(), Request.asBytes(header.getValue())))
        .toList();
  }

  /** These headers, after a Host unless they have one. */
  List<Map.Entry<String, String>> withHost(List<Map.Entry<String, String>> headers) {
    return overridden(List.of(Map.entry("Host", host)), headers);
  }

  boolean gives(String header) {
    return find(given, header).isPresent();
  }

  /** Leaves out the headers that have one of these placeholders. */
  BaseUrl withoutHeadersThatUse(Predicate<String> name) {
    return new BaseUrl(
        path,
        host,
        given.stream().filter(each -> Template.namesIn(each.getValue()).noneMatch(name)).toList());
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

  /** A request's path under a contender's, with the contender's query after its own. */
  static String resolve(String path, String other) {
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
