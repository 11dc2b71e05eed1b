package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.text.BadInput;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The URL of a curl command, and the request's target that curl makes of it. */
final class CurlUrl {
  private static final Pattern PARTS =
      Pattern.compile(
          "(?s)(?<scheme>[A-Za-z][-+.\\w]*://)?(?:(?<user>[^/?#]*)@)?(?<host>[^/?#]*)"
              + "(?<path>[^?#]*)(?:\\?(?<query>[^#]*))?.*");
  private static final Pattern ESCAPED_BRACKET = Pattern.compile("\\\\([\\[\\]{}])");

  /** An empty pair of brackets and an IPv6 address are no patterns. */
  private static final Pattern PLAIN_BRACKETS =
      Pattern.compile("\\[]|(?<=^|//|@)\\[[\\p{XDigit}.]*:[\\p{XDigit}:.]*]");

  private static final Pattern NOT_ASCII = Pattern.compile("[\\x80-\\xFF]");
  private static final Pattern PERCENT_ESCAPE = Pattern.compile("%\\p{XDigit}{2}");

  private final Matcher parts;
  private final boolean keepsDots;

  /** The names in braces that curl would take for a pattern, so that Bakeoff must fill them. */
  private final List<String> placeholders;

  CurlUrl(CurlOptions options) {
    List<String> urls = options.values("url");
    if (urls.size() != 1) {
      throw new BadInput(
          urls.isEmpty()
              ? "it has no URL"
              : "it has more than one URL, or a word that belongs to no option; check its quotes,"
                  + " and give each request its own --curl");
    }
    String url = urls.get(0);
    boolean expands = !options.has("globoff");
    String unescaped = expands ? ESCAPED_BRACKET.matcher(url).replaceAll("") : "";
    String rest = withoutPlaceholders(PLAIN_BRACKETS.matcher(unescaped).replaceAll(""));
    if (rest.matches("(?s).*[\\[\\]{}].*")) {
      throw new BadInput(
          "curl takes [ ] and { } in a URL for a glob, which Bakeoff does not expand; add -g to"
              + " send them as they are, or write {NAME} and give it a --var");
    }
    placeholders = Template.namesIn(unescaped).toList();
    keepsDots = options.has("path-as-is");
    parts = PARTS.matcher(expands ? ESCAPED_BRACKET.matcher(url).replaceAll("$1") : url);
    if (!parts.matches() || parts.group("host").isEmpty()) {
      throw new BadInput("its URL has no host");
    }
  }

  private static String withoutPlaceholders(String bytes) {
    return Template.PLACEHOLDER.matcher(bytes).replaceAll("");
  }

  /** The scheme, the host and the port. */
  String origin() {
    String scheme = Optional.ofNullable(parts.group("scheme")).orElse("http://");
    return scheme.toLowerCase(Locale.ROOT) + Template.text(parts.group("host"));
  }

  Optional<String> userInfo() {
    return Optional.ofNullable(parts.group("user"));
  }

  /** A path that ends in a slash gets {@code fileName}, which is empty unless a file is put. */
  String path(String fileName) {
    String typed = parts.group("path").isEmpty() ? "/" : parts.group("path");
    String path = keepsDots ? typed : withoutDots(typed);
    return path.endsWith("/") ? path + Escape.pathSegment(fileName) : path;
  }

  /** The path with the URL's own query, and {@code more} after that. */
  String target(String path, String more, Scope scope) {
    placeholders.forEach(name -> scope.require(name, Escape.URL));
    String query = parts.group("query");
    if (!more.isEmpty()) {
      String own = query == null ? "" : query;
      query = own + (own.isEmpty() || own.endsWith("&") ? "" : "&") + lowerEscapes(more);
    }
    // curl escapes what is not ASCII in a path, but not in a query.
    String ascii =
        Template.encodeAround(
            path,
            scope,
            text ->
                NOT_ASCII
                    .matcher(text)
                    .replaceAll(c -> "%" + Integer.toHexString(c.group().charAt(0))));
    String target = (ascii + (query == null ? "" : "?" + query)).split("#", 2)[0];
    if (withoutPlaceholders(target).matches("(?s).*[\\x00-\\x20\\x7F].*")) {
      throw new BadInput(
          "curl refuses a URL with a space or a line break, from -G too; write %20, or use"
              + " --data-urlencode");
    }
    return target;
  }

  /** curl writes the escapes of a query that it builds in lower case. */
  private static String lowerEscapes(String text) {
    return PERCENT_ESCAPE.matcher(text).replaceAll(match -> match.group().toLowerCase(Locale.ROOT));
  }

  /** RFC 3986, section 5.2.4. */
  private static String withoutDots(String path) {
    Deque<String> kept = new ArrayDeque<>();
    for (String segment : path.substring(1).split("/", -1)) {
      if (segment.equals("..")) {
        kept.pollLast();
      } else if (!segment.equals(".")) {
        kept.add(segment);
      }
    }
    if (path.endsWith("/.") || path.endsWith("/..")) {
      kept.add("");
    }
    return "/" + String.join("/", kept);
  }
}
