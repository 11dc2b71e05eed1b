package dev.bakeoff.service.postgresql;

import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Spelling;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The libpq settings of one connection. The JDBC driver ignores what it does not know, and would
 * then send a password in clear, so each setting is either put in its terms or refused.
 */
final class Settings {
  private static final Pattern FIXED_BY_DRIVER = Pattern.compile("(?i)\\b(timezone|datestyle)=");

  private final Map<String, String> environment;
  private final Map<String, String> values = new HashMap<>();

  Settings(Map<String, String> environment) {
    this.environment = environment;
  }

  /** Takes a parameter of a URL. */
  void set(String name, String value) {
    Parameter parameter =
        Parameter.named(name)
            .orElseThrow(
                () ->
                    new BadInput(
                        "psql has no connection parameter "
                            + name
                            + "; those of the JDBC driver need a jdbc:postgresql: URL."
                            + Spelling.didYouMean(
                                name, Parameter.ALL.stream().map(Parameter::name).toList())));
    values.remove(name);
    put(parameter, value, "the URL's " + name);
  }

  /** Fills in from the environment those of these parameters that the URL left open. */
  void inherit(Predicate<Parameter> wanted) {
    for (Parameter parameter : Parameter.ALL) {
      String variable = parameter.variable();
      if (variable != null && wanted.test(parameter) && !values.containsKey(parameter.name())) {
        put(parameter, environment.getOrDefault(variable, ""), "$" + variable);
      }
    }
  }

  private void put(Parameter parameter, String value, String source) {
    if (value.isEmpty()) {
      return;
    }
    Optional<String> objection = parameter.objection(value);
    if (objection.isPresent()) {
      throw new BadInput(source + " " + objection.get());
    }
    values.put(parameter.name(), value);
    if (parameter.name().equals("requiressl") && value.equals("1")) {
      // This is the older spelling of that mode.
      values.putIfAbsent("sslmode", "require");
    }
  }

  Optional<String> find(String name) {
    return Optional.ofNullable(values.get(name));
  }

  /** What libpq takes from other places than its parameters: the user, files and session. */
  void inheritDefaults() {
    values.putIfAbsent("user", System.getProperty("user.name"));
    find("fallback_application_name")
        .ifPresent(name -> values.putIfAbsent("application_name", name));
    usualFile("root.crt").ifPresent(file -> values.putIfAbsent("sslrootcert", file));
    usualFile("postgresql.crt").ifPresent(file -> values.putIfAbsent("sslcert", file));
    usualFile("postgresql.key").ifPresent(file -> values.putIfAbsent("sslkey", file));
    refuse(
        usualFile("root.crl").isPresent() && values.containsKey("sslrootcert"),
        "PostgreSQL's JDBC driver, which Bakeoff uses, cannot check ~/.postgresql/root.crl");
    inheritSession();
  }

  private Optional<String> usualFile(String name) {
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    return Optional.of(Path.of(home, ".postgresql", name))
        .filter(Files::exists)
        .map(Path::toString);
  }

  /** The driver always sends a time zone and a style of dates, and those win over any others. */
  private void inheritSession() {
    String zone = variable("PGTZ").orElse(TimeZone.getDefault().getID());
    refuse(
        !zone.equalsIgnoreCase(TimeZone.getDefault().getID()),
        "$PGTZ is not supported, since the session has Bakeoff's own time zone; set $TZ to it");
    refuse(
        !variable("PGDATESTYLE").orElse("ISO").equalsIgnoreCase("ISO"),
        "$PGDATESTYLE must be ISO in Bakeoff");
    refuse(
        FIXED_BY_DRIVER.matcher(find("options").orElse("")).find(),
        "PostgreSQL's options cannot set timezone or datestyle in Bakeoff; $TZ sets the time zone");
    variable("PGGEQO")
        .ifPresent(on -> values.merge("options", "-c geqo=" + on, (old, more) -> old + " " + more));
  }

  private Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
  }

  /** The settings under the driver's names, without the host, the port and the database. */
  Map<String, String> forDriver() {
    Map<String, String> properties = new LinkedHashMap<>();
    for (Parameter parameter : Parameter.ALL) {
      String property = parameter.property();
      if (property != null) {
        find(parameter.name()).ifPresent(value -> properties.put(property, value));
      }
    }
    find("keepalives").ifPresent(on -> properties.put("tcpKeepAlive", "" + on.equals("1")));
    find("target_session_attrs")
        .ifPresent(wanted -> properties.put("targetServerType", serverType(wanted)));
    addTrust(properties);
    return properties;
  }

  private static String serverType(String sessionAttributes) {
    return switch (sessionAttributes) {
      case "read-write", "primary" -> "primary";
      case "read-only", "standby" -> "secondary";
      case "prefer-standby" -> "preferSecondary";
      default -> "any";
    };
  }

  private void addTrust(Map<String, String> properties) {
    String roots = find("sslrootcert").orElse("");
    String mode = find("sslmode").orElse(roots.equals("system") ? "verify-full" : "prefer");
    if (roots.equals("system")) {
      refuse(!mode.equals("verify-full"), "sslrootcert=system needs sslmode=verify-full");
      refuse(values.containsKey("sslcert"), "sslrootcert=system cannot be combined with sslcert");
      properties.remove("sslrootcert");
      properties.put("sslmode", mode);
      properties.put("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
    } else if (mode.equals("require") && !roots.isEmpty() && Files.exists(Path.of(roots))) {
      // Unlike the driver, libpq verifies the server whenever it has a root certificate.
      properties.put("sslmode", "verify-ca");
    }
    refuse(
        "direct".equals(values.get("sslnegotiation")) && !mode.matches("require|verify-.*"),
        "sslnegotiation=direct needs sslmode=require, verify-ca or verify-full");
  }

  static void refuse(boolean mistaken, String message) {
    if (mistaken) {
      throw new BadInput(message);
    }
  }
}
