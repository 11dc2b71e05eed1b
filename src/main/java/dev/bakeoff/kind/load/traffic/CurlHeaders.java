package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.PercentCoding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The headers that curl sends: those that its options make, and those of -H in their place. */
final class CurlHeaders {
  /** The release of curl that Bakeoff follows where releases differ. */
  private static final String USER_AGENT = "curl/7.88.1";

  /**
   * Bakeoff frames a body and ends a connection itself. curl too passes over HTTP/2's
   * pseudo-headers.
   */
  private static final Pattern NOT_SENT =
      Pattern.compile("(?is)(?:content-length|expect)?:.*|connection:\\s*close\\s*");

  private final CurlOptions options;
  private final CurlUrl url;
  private final List<Supplier<Stream<String>>> given = new ArrayList<>();

  CurlHeaders(CurlOptions options, CurlUrl url, CurlFiles files) {
    this.options = options;
    this.url = url;
    for (String value : options.values("header")) {
      if (value.startsWith("@")) {
        Supplier<byte[]> file = files.add(value.substring(1));
        given.add(() -> new String(file.get(), ISO_8859_1).lines().filter(line -> !line.isBlank()));
      } else {
        given.add(() -> Stream.of(value));
      }
    }
    if (options.values("cookie").stream().anyMatch(value -> !value.contains("="))) {
      throw new BadInput("cookies from a file are not read; write them out, as in -b 'name=value'");
    }
    if (options.values("user").stream().anyMatch(value -> !value.contains(":"))) {
      throw new BadInput("curl would ask for the password of -u; write -u 'USER:{env.PASSWORD}'");
    }
  }

  /** {@code type} is the body's usual Content-Type, or empty. */
  List<Map.Entry<String, String>> read(String type, Scope scope) {
    List<String> lines = given.stream().flatMap(Supplier::get).toList();
    List<String> replaced = lines.stream().map(line -> line.split("[:;]", 2)[0]).toList();
    Stream<String> usual =
        usual(type, scope)
            .filter(line -> replaced.stream().noneMatch(line.split(":", 2)[0]::equalsIgnoreCase));
    return Stream.concat(usual, lines.stream()).flatMap(line -> header(line).stream()).toList();
  }

  /** One whose value is empty is not sent. */
  private Stream<String> usual(String type, Scope scope) {
    return Stream.of(
        "Authorization: " + authorization(scope),
        "Range: " + options.last("range").map(CurlHeaders::range).orElse(""),
        "User-Agent: " + options.last("user-agent").orElse(USER_AGENT),
        "Accept: " + (options.has("json") ? BodyTypes.JSON : "*/*"),
        "Accept-Encoding: " + (options.has("compressed") ? "deflate, gzip, br, zstd" : ""),
        "Referer: " + options.last("referer").orElse("").replaceFirst(";auto$", ""),
        "Cookie: " + String.join(";", options.values("cookie")),
        "Content-Type: " + type);
  }

  private static String range(String typed) {
    return "bytes=" + typed + (typed.contains("-") ? "" : "-");
  }

  private String authorization(Scope scope) {
    Optional<String> token = options.last("oauth2-bearer");
    if (token.isPresent()) {
      return "Bearer " + token.get();
    }
    // The password of -u is as it is typed, while that of a URL is percent-encoded.
    return options
        .last("user")
        .map(login -> login.replace("%", "%25"))
        .or(url::userInfo)
        .map(login -> basic(Template.text(login), scope))
        .orElse("");
  }

  /** It is encoded once, so only the environment can fill it. */
  private static String basic(String userInfo, Scope scope) {
    String filled = Environment.percentCoded(userInfo);
    if (Template.namesIn(Request.asBytes(filled)).anyMatch(scope::knows)) {
      throw new BadInput("a user and a password take no placeholder but {env.NAME}");
    }
    String login = new String(PercentCoding.decode(filled), UTF_8);
    scope.masker().addValue(login.substring(login.indexOf(':') + 1));
    return PercentCoding.basicAuthorization(filled);
  }

  /** "Name;" is a header without a value, and "Name:" is none at all. */
  private static Optional<Map.Entry<String, String>> header(String line) {
    if (line.matches("(?i)host:\\s*")) {
      throw new BadInput("-H 'Host:' is not followed, since every request has a Host");
    }
    if (line.matches("[^:]+:\\s*") || NOT_SENT.matcher(line).matches()) {
      return Optional.empty();
    }
    if (line.matches("(?is)transfer-encoding:.*")) {
      throw new BadInput("leave -H Transfer-Encoding out, and give bakeoff load --chunked");
    }
    try {
      return Optional.of(
          RequestSyntax.header(line.matches("[^:]+;") ? line.replace(';', ':') : line));
    } catch (BadInput quotesItsValue) {
      throw new BadInput("a header must be 'Name: value' or 'Name;', on one line");
    }
  }
}
