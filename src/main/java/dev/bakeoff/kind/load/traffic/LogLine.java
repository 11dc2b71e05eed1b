package dev.bakeoff.kind.load.traffic;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What one line of an access log says, in any of the formats that Bakeoff reads.
 *
 * @param request the method, the path or URL, and perhaps the protocol; or whatever stood there
 * @param status 0 if the line has none
 * @param wasPassedOn false if a load balancer answered it without a server
 */
record LogLine(String request, int status, boolean wasPassedOn) {
  private static final String QUOTED = "\"(?<request>(?:[^\"\\\\]++|\\\\.)*+)\"";

  /** The layouts of text, each with the groups {@code request} and {@code status}. */
  private static final List<Pattern> LAYOUTS =
      List.of(
          // nginx, Apache and Envoy put the time, the request and the status together.
          Pattern.compile("] " + QUOTED + " +(?<status>\\d{3}|0)(?!\\d)"),
          // AWS's load balancers give their own status, the server's, and two sizes.
          Pattern.compile("\\.\\d+Z .*? (?:\\d{3}|-) (?<status>\\d{3}|-) \\d+ \\d+ " + QUOTED),
          // HAProxy gives the status after its five timers.
          Pattern.compile(" (?:[-+]?\\d+/){4}[-+]?\\d+ (?<status>\\d{3}|-1) [^\"]*" + QUOTED),
          Pattern.compile(
              "\"(?<request>[A-Z]+ [^\"]* HTTP/[\\d.]+)\"(?: +(?<status>\\d{3})(?!\\d))?"));

  private static final Pattern ESCAPE = Pattern.compile("\\\\(x\\p{XDigit}{2}|[\"\\\\])");
  private static final Pattern W3C_VALUE = Pattern.compile("\"(?:[^\"]++|\"\")*+\"|\\S++");
  private static final Pattern NOT_A_LETTER = Pattern.compile("[^a-z]");
  private static final ObjectMapper JSON = new ObjectMapper();

  // What servers and loggers call each field, best first, in lower case and without punctuation.
  private static final List<String> METHOD =
      names(
          "method requestmethod httpmethod reqmethod httprequestmethod httprequestrequestmethod"
              + " clientrequestmethod csmethod");
  private static final List<String> TARGET =
      names(
          "requesturi requesturl httprequestrequesturl clientrequesturi urloriginal requrl csuri"
              + " csuristem url uri requestpath path urlpath");
  private static final List<String> QUERY = names("csuriquery querystring args query urlquery");
  private static final List<String> STATUS =
      names(
          "status statuscode responsestatus responsecode resstatuscode httprequeststatus"
              + " httpresponsestatuscode downstreamstatus edgeresponsestatus scstatus");

  private static List<String> names(String list) {
    return List.of(list.split(" ", -1));
  }

  static Optional<LogLine> ofText(String line) {
    for (Pattern layout : LAYOUTS) {
      Matcher found = layout.matcher(line);
      if (found.find()) {
        String status = found.group("status");
        return Optional.of(
            new LogLine(unescaped(found.group("request")), status(status), !"-".equals(status)));
      }
    }
    return Optional.empty();
  }

  /** Servers write an unusual byte as a backslash, x and its number. Apache also escapes quotes. */
  private static String unescaped(String request) {
    if (request.indexOf('\\') < 0) {
      return request;
    }
    return ESCAPE
        .matcher(request)
        .replaceAll(
            match ->
                "%"
                    + (match.group(1).length() == 3
                            ? match.group(1).substring(1)
                            : HexFormat.of().toHexDigits((byte) match.group(1).charAt(0)))
                        .toUpperCase(Locale.ROOT));
  }

  static Optional<LogLine> ofJson(String line) {
    Map<String, String> fields = new HashMap<>();
    try {
      flatten("", JSON.readTree(line), fields);
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
    return Optional.of(ofFields(fields));
  }

  private static void flatten(String name, JsonNode value, Map<String, String> fields) {
    if (value.isTextual() || value.isNumber()) {
      put(name, value.asText(), fields);
    }
    value.properties().forEach(each -> flatten(name + each.getKey(), each.getValue(), fields));
  }

  /** A line of W3C's extended format, which IIS and CloudFront write, under its #Fields. */
  static Optional<LogLine> ofW3c(String line, List<String> names) {
    List<String> values = W3C_VALUE.matcher(line).results().map(MatchResult::group).toList();
    if (values.size() != names.size()) {
      return Optional.empty();
    }
    Map<String, String> fields = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      put(names.get(i), values.get(i).replaceAll("^\"|\"$", ""), fields);
    }
    return Optional.of(ofFields(fields));
  }

  private static void put(String name, String value, Map<String, String> fields) {
    if (!value.isEmpty() && !value.equals("-")) {
      fields.put(NOT_A_LETTER.matcher(name.toLowerCase(Locale.ROOT)).replaceAll(""), value);
    }
  }

  /** A whole request line is best, since a field such as nginx's $uri may have been rewritten. */
  private static LogLine ofFields(Map<String, String> fields) {
    String request = fields.getOrDefault("request", "");
    if (!request.contains(" ")) {
      String target = request.startsWith("/") ? request : first(TARGET, fields);
      String query = first(QUERY, fields).replaceFirst("^\\?", "");
      request =
          first(METHOD, fields)
              + " "
              + target
              + (query.isEmpty() || target.contains("?") ? "" : "?" + query);
    }
    return new LogLine(request, status(first(STATUS, fields)), true);
  }

  private static String first(List<String> names, Map<String, String> fields) {
    return names.stream().map(fields::get).filter(Objects::nonNull).findFirst().orElse("");
  }

  private static int status(@Nullable String text) {
    return text != null && text.length() == 3 && text.chars().allMatch(Character::isDigit)
        ? Integer.parseInt(text)
        : 0;
  }
}
