package dev.bakeoff.service.postgresql;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One of libpq's connection parameters, as of PostgreSQL 18.
 *
 * @param variable the environment variable that gives its default
 * @param property the JDBC driver's name for it, if the value goes to the driver as it is
 * @param allowed a pattern of the values that Bakeoff can honour; empty if there is none
 * @param protects whether it guards the password or the data, and so applies to jdbc: URLs too
 */
record Parameter(
    String name,
    @Nullable String variable,
    @Nullable String property,
    String allowed,
    boolean protects) {
  private static final String ANY = "(?s).*";
  private static final String NONE = "";

  static final List<Parameter> ALL =
      List.of(
          plain("host", "PGHOST", null, ANY),
          plain("port", "PGPORT", null, ANY),
          plain("dbname", "PGDATABASE", null, ANY),
          plain("user", "PGUSER", "user", ANY),
          plain("password", "PGPASSWORD", "password", ANY),
          plain("options", "PGOPTIONS", "options", ANY),
          plain("application_name", "PGAPPNAME", "ApplicationName", ANY),
          plain("fallback_application_name", null, null, ANY),
          plain("connect_timeout", "PGCONNECT_TIMEOUT", "connectTimeout", "\\d{1,6}"),
          plain("keepalives", null, null, "0|1"),
          plain("krbsrvname", "PGKRBSRVNAME", "kerberosServerName", ANY),
          plain("gsslib", "PGGSSLIB", "gsslib", "gssapi"),
          plain("sslnegotiation", "PGSSLNEGOTIATION", "sslNegotiation", "postgres|direct"),
          plain(
              "target_session_attrs",
              "PGTARGETSESSIONATTRS",
              null,
              "any|read-write|read-only|primary|standby|prefer-standby"),
          guard(
              "sslmode",
              "PGSSLMODE",
              "sslmode",
              "disable|allow|prefer|require|verify-ca|verify-full"),
          guard("requiressl", "PGREQUIRESSL", null, "0|1"),
          guard("channel_binding", "PGCHANNELBINDING", "channelBinding", "disable|prefer|require"),
          guard("require_auth", "PGREQUIREAUTH", "requireAuth", ANY),
          guard("gssencmode", "PGGSSENCMODE", "gssEncMode", "disable|prefer|require"),
          guard("sslrootcert", "PGSSLROOTCERT", "sslrootcert", ANY),
          guard("sslcert", "PGSSLCERT", "sslcert", ANY),
          guard("sslkey", "PGSSLKEY", "sslkey", ANY),
          guard("sslpassword", null, "sslpassword", ANY),

          // The driver has no such settings, so only what it does anyway is allowed.
          plain("client_encoding", "PGCLIENTENCODING", null, "UTF8|utf8|UTF-8|utf-8|auto"),
          plain("sslcompression", "PGSSLCOMPRESSION", null, "0"),
          plain("sslsni", "PGSSLSNI", null, "1"),
          plain("gssdelegation", "PGGSSDELEGATION", null, "0"),
          plain("load_balance_hosts", "PGLOADBALANCEHOSTS", null, "disable"),
          plain("min_protocol_version", "PGMINPROTOCOLVERSION", null, "3.0"),
          plain("max_protocol_version", "PGMAXPROTOCOLVERSION", null, "3.0"),
          guard("sslcertmode", "PGSSLCERTMODE", null, "allow"),
          guard(
              "ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", null, "TLSv1|TLSv1.1|TLSv1.2"),
          guard("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION", null, "TLSv1.3"),
          guard("sslcrl", "PGSSLCRL", null, NONE),
          guard("sslcrldir", "PGSSLCRLDIR", null, NONE),
          plain("hostaddr", "PGHOSTADDR", null, NONE),
          plain("keepalives_idle", null, null, "0"),
          plain("keepalives_interval", null, null, "0"),
          plain("keepalives_count", null, null, "0"),
          plain("tcp_user_timeout", null, null, "0"),
          plain("replication", null, null, "false|off|no|0"),
          plain("sslkeylogfile", null, null, NONE),
          plain("scram_client_key", null, null, NONE),
          plain("scram_server_key", null, null, NONE),
          plain("oauth_issuer", null, null, NONE),
          plain("oauth_client_id", null, null, NONE),
          plain("oauth_client_secret", null, null, NONE),
          plain("oauth_scope", null, null, NONE),

          // The driver reads $PGPASSFILE by itself, and would skip parts of a service's file.
          plain("passfile", null, null, NONE),
          plain("service", "PGSERVICE", null, NONE),

          // It applies to Unix sockets only, so libpq ignores it over TCP too.
          plain("requirepeer", "PGREQUIREPEER", null, ANY));

  private static Parameter plain(
      String name, @Nullable String variable, @Nullable String property, String allowed) {
    return new Parameter(name, variable, property, allowed, false);
  }

  private static Parameter guard(
      String name, @Nullable String variable, @Nullable String property, String allowed) {
    return new Parameter(name, variable, property, allowed, true);
  }

  static Optional<Parameter> named(String name) {
    return ALL.stream().filter(each -> each.name.equals(name)).findFirst();
  }

  /** Why this value cannot be honoured, as the end of a sentence about the parameter. */
  Optional<String> objection(String value) {
    if (value.matches(allowed)) {
      return Optional.empty();
    }
    return Optional.of(
        allowed.isEmpty()
            ? "is not supported by PostgreSQL's JDBC driver, which Bakeoff uses; leave it out"
            : allowed.startsWith("\\d")
                ? "must be a number of seconds"
                : "must be " + allowed.replace("|", " or ") + " in Bakeoff");
  }
}
