package dev.bakeoff.service.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.Url;
import dev.bakeoff.text.PercentCoding;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * A URL that psql takes, such as {@code postgresql://me:secret@host/shop?sslmode=require}, with
 * what the environment adds to it.
 *
 * @param host without the brackets of IPv6
 * @param properties under the JDBC driver's names
 */
public record PostgresqlUrl(
    String host, int port, String database, Map<String, String> properties) {
  public static final String JDBC_PREFIX = "jdbc:postgresql:";

  private static final int USUAL_PORT = 5432;

  /** It stands in while a URL is split, since libpq's may leave the host to the environment. */
  private static final String NO_HOST = "no-host.invalid";

  /** The JDBC URL for either form of PostgreSQL's. Any other URL is returned as it is. */
  public static String asJdbc(String text, Map<String, String> environment) {
    if (text.matches("(?is)postgres(ql)?://.*")) {
      PostgresqlUrl url = parse(text, environment);
      return url.jdbcAt(url.host);
    }
    return text.startsWith(JDBC_PREFIX) ? withProtections(text, environment) : text;
  }

  /** Throws {@code BadInput} for what psql would refuse, and for what the driver cannot do. */
  public static PostgresqlUrl parse(String text, Map<String, String> environment) {
    Settings.refuse(
        text.matches("(?s)\\w+://([^/?]*@)?[^/?@]*,[^/?@]*([/?].*)?"),
        "a PostgreSQL URL may name only one host");
    Url url =
        Url.parse(text.replaceFirst("^\\w+://([^/?#]*@)?+(?=(:\\d*)?([/?]|$))", "$0" + NO_HOST));
    // To libpq a # is an ordinary character, and what follows it may be an sslmode.
    Settings.refuse(url.fragment() != null, "in a PostgreSQL URL, write # as %23");
    Settings settings = new Settings(environment);
    String[] login = requireNonNullElse(url.userInfo(), "").split(":", 2);
    settings.set("user", decoded(login[0]));
    settings.set("password", login.length > 1 ? decoded(login[1]) : "");
    settings.set("host", url.host().equals(NO_HOST) ? "" : decoded(url.host()));
    settings.set("port", url.port() == Url.NO_PORT ? "" : Integer.toString(url.port()));
    settings.set("dbname", decoded(url.path().replaceFirst("^/", "")));
    for (String parameter : split(requireNonNullElse(url.query(), ""))) {
      String[] pair = (parameter.equals("ssl=true") ? "sslmode=require" : parameter).split("=", 2);
      Settings.refuse(pair.length < 2, "each parameter of a PostgreSQL URL must be NAME=VALUE");
      settings.set(decoded(pair[0]), decoded(pair[1]));
    }
    settings.inherit(parameter -> true);
    settings.inheritDefaults();
    return of(settings);
  }

  private static PostgresqlUrl of(Settings settings) {
    String host = settings.find("host").orElse("");
    Settings.refuse(
        !host.matches("[-\\w.:%]+"),
        "a PostgreSQL URL or $PGHOST must name one host for TCP, as in"
            + " postgresql://localhost:5432/shop");
    String port = settings.find("port").orElse(Integer.toString(USUAL_PORT));
    Settings.refuse(
        !port.matches("[1-9]\\d{0,4}") || Integer.parseInt(port) > 65_535,
        "a PostgreSQL URL or $PGPORT must name one port, from 1 to 65535");
    return new PostgresqlUrl(
        host,
        Integer.parseInt(port),
        settings.find("dbname").or(() -> settings.find("user")).orElseThrow(),
        settings.forDriver());
  }

  /**
   * The driver reads none of libpq's variables, so a jdbc: URL means the same here as in an
   * application. But whoever sets $PGSSLMODE relies on it, so those that protect are added.
   */
  private static String withProtections(String url, Map<String, String> environment) {
    List<String> given = parameterNames(url);
    Settings settings = new Settings(environment);
    settings.inherit(Parameter::protects);
    Map<String, String> added = settings.forDriver();
    added.keySet().removeAll(given);
    if (given.contains("ssl") && !url.matches(".*[?&]ssl=false(&.*)?")) {
      // To the driver this means verify-full, which the environment must not weaken.
      added.remove("sslmode");
    }
    Settings.refuse(
        given.contains("service") && !added.isEmpty(),
        "the environment's "
            + String.join(" and ", added.keySet())
            + " would override the URL's"
            + " service; give that in the URL");
    return added.isEmpty() ? url : url + (url.contains("?") ? "&" : "?") + encoded(added);
  }

  /** The names of a jdbc: URL's parameters. */
  public static List<String> parameterNames(String url) {
    return split(url.replaceFirst("^[^?]*\\??", "")).stream()
        .map(parameter -> parameter.split("=", 2)[0])
        .toList();
  }

  private static List<String> split(String query) {
    return Arrays.stream(query.split("&", -1)).filter(each -> !each.isEmpty()).toList();
  }

  /** The JDBC URL, with this name or address in place of the host. */
  public String jdbcAt(String address) {
    return JDBC_PREFIX
        + "//"
        + bracketed(address)
        + ":"
        + port
        + "/"
        + URLEncoder.encode(database, UTF_8)
        + "?"
        + encoded(properties);
  }

  public String hostAndPort() {
    return bracketed(host) + ":" + port;
  }

  /** Whether the server's certificate must be for the host's name. */
  public boolean verifiesName() {
    return "verify-full".equals(properties.get("sslmode"));
  }

  private static String bracketed(String address) {
    return address.contains(":") ? "[" + address + "]" : address;
  }

  private static String encoded(Map<String, String> properties) {
    return properties.entrySet().stream()
        .map(each -> each.getKey() + "=" + URLEncoder.encode(each.getValue(), UTF_8))
        .collect(joining("&"));
  }

  private static String decoded(String text) {
    return new String(PercentCoding.decode(text), UTF_8);
  }

  /** Leaves the properties out, so that the password cannot be printed by accident. */
  @Override
  public String toString() {
    return hostAndPort() + "/" + database;
  }
}
