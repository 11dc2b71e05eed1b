package dev.bakeoff.load.driver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.PercentCoding;
import dev.bakeoff.text.Url;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The URLs that psql takes, such as {@code postgresql://me:secret@host/shop?sslmode=require}. */
final class PostgresqlUrl {
  private static final int USUAL_PORT = 5432;

  /** libpq's parameters that the JDBC driver spells in another way. */
  private static final Map<String, String> JDBC_NAMES =
      Map.of("application_name", "ApplicationName", "connect_timeout", "connectTimeout");

  private PostgresqlUrl() {}

  /** Any other URL is returned as it is. */
  static String asJdbc(String text) {
    if (!text.matches("(?is)postgres(ql)?://.*")) {
      return text;
    }
    if (text.matches("(?s)\\w+://([^/]*@)?(/.*|%2[Ff].*)?|.*[?&](host|hostaddr|port|dbname)=.*")) {
      throw new BadInput(
          Url.quoted(text)
              + " must name a host for TCP and its database, as in"
              + " postgresql://localhost:5432/shop");
    }
    Url url = Url.parse(text);
    Map<String, String> parameters = new LinkedHashMap<>();
    Optional.ofNullable(System.getenv("PGUSER")).ifPresent(user -> parameters.put("user", user));
    Optional.ofNullable(System.getenv("PGPASSWORD"))
        .ifPresent(word -> parameters.put("password", word));
    if (url.userInfo() != null) {
      String[] login = url.userInfo().split(":", 2);
      parameters.put("user", decoded(login[0]));
      if (login.length > 1) {
        parameters.put("password", decoded(login[1]));
      }
    }
    for (String parameter : url.query() == null ? new String[0] : url.query().split("&", 0)) {
      String[] pair = parameter.split("=", 2);
      parameters.put(
          JDBC_NAMES.getOrDefault(pair[0], pair[0]), pair.length > 1 ? decoded(pair[1]) : "");
    }
    return "jdbc:postgresql://"
        + url.bracketedHost()
        + ":"
        + url.portOr(USUAL_PORT)
        + "/"
        + URLEncoder.encode(decoded(url.path().replaceFirst("^/", "")), UTF_8)
        + parameters.entrySet().stream()
            .map(each -> each.getKey() + "=" + URLEncoder.encode(each.getValue(), UTF_8))
            .collect(joining("&", "?", ""));
  }

  private static String decoded(String text) {
    return new String(PercentCoding.decode(text), UTF_8);
  }
}
