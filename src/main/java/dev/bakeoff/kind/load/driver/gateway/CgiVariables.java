package dev.bakeoff.kind.load.driver.gateway;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.kind.load.driver.Target;
import dev.bakeoff.text.PercentCoding;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The variables that a web server would pass for a request, each character one byte. */
final class CgiVariables {
  private CgiVariables() {}

  static Map<String, String> of(Destination destination, Request request) {
    Target target = destination.target();
    String[] pathAndQuery = request.path().split("\\?", 2);
    Map<String, String> variables = new LinkedHashMap<>();
    // SCGI demands that this come first.
    variables.put("CONTENT_LENGTH", Integer.toString(request.body().readableBytes()));
    variables.put("GATEWAY_INTERFACE", "CGI/1.1");
    variables.put("REQUEST_METHOD", request.method());
    variables.put("REQUEST_URI", request.path());
    variables.put("SCRIPT_NAME", "");
    variables.put("PATH_INFO", new String(PercentCoding.decode(pathAndQuery[0]), ISO_8859_1));
    variables.put("QUERY_STRING", pathAndQuery.length > 1 ? pathAndQuery[1] : "");
    variables.put("SERVER_PROTOCOL", "HTTP/1.1");
    variables.put("SERVER_NAME", target.host());
    variables.put("SERVER_PORT", Integer.toString(target.port()));
    variables.put("REMOTE_ADDR", "127.0.0.1");
    for (Map.Entry<String, String> header : request.headers()) {
      String name = header.getKey().toUpperCase(Locale.ROOT).replace('-', '_');
      variables.merge(
          name.equals("CONTENT_TYPE") ? name : "HTTP_" + name,
          header.getValue(),
          (one, other) -> one + (name.equals("COOKIE") ? "; " : ", ") + other);
    }
    destination
        .cgiParameters()
        .forEach((name, value) -> variables.put(Request.asBytes(name), Request.asBytes(value)));
    return variables;
  }
}
