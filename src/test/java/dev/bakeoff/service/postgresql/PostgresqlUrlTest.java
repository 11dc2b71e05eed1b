package dev.bakeoff.service.postgresql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresqlUrlTest {
  @TempDir Path home;

  /** Each variable is NAME=VALUE. */
  private String jdbc(String url, String... variables) {
    Map<String, String> environment = new HashMap<>(Map.of("HOME", home.toString()));
    for (String variable : variables) {
      String[] pair = variable.split("=", 2);
      environment.put(pair[0], pair[1]);
    }
    return PostgresqlUrl.asJdbc(url, environment);
  }

  @Test
  void aUrlIsDecodedAndPutInTheDriversTerms() {
    assertThat(jdbc("postgres://me:a+,%26@[::1]/my%20db?application_name=x&keepalives=1"))
        .isEqualTo(
            "jdbc:postgresql://[::1]:5432/my+db?user=me&password=a%2B%2C%26&ApplicationName=x"
                + "&tcpKeepAlive=true");
  }

  @Test
  void theEnvironmentFillsWhatTheUrlLeavesOpen() {
    String[] variables = {
      "PGHOST=far", "PGPORT=7", "PGDATABASE=shop", "PGUSER=you", "PGSSLMODE=require", "PGAPPNAME="
    };
    assertThat(jdbc("postgresql://", variables))
        .isEqualTo("jdbc:postgresql://far:7/shop?user=you&sslmode=require");
    assertThat(jdbc("postgresql://me@near:8/till?sslmode=disable", variables))
        .isEqualTo("jdbc:postgresql://near:8/till?user=me&sslmode=disable");
    assertThat(jdbc("postgresql://me@:8/a?host=near&dbname=till", variables))
        .isEqualTo("jdbc:postgresql://near:8/till?user=me&sslmode=require");
    assertThat(jdbc("postgresql://me@near")).isEqualTo("jdbc:postgresql://near:5432/me?user=me");
  }

  @ParameterizedTest
  @CsvSource({
    "?channel_binding=require, A=1, channelBinding=require",
    "'', PGCHANNELBINDING=require, channelBinding=require",
    "'', PGREQUIREAUTH=scram-sha-256, requireAuth=scram-sha-256",
    "'', PGGSSENCMODE=require, gssEncMode=require",
    "'', PGREQUIRESSL=1, sslmode=require",
    "?requiressl=1, PGSSLMODE=prefer, sslmode=require",
    "?ssl=true, A=1, sslmode=require",
    "?ssl%6Dode=require, A=1, sslmode=require",
    "?sslrootcert=system, A=1, sslmode=verify-full",
    "?target_session_attrs=read-write, A=1, targetServerType=primary",
    "?options=-c%20a%3D1, PGGEQO=off, options=-c+a%3D1+-c+geqo%3Doff"
  })
  void settingsReachTheDriver(String query, String variable, String property) {
    assertThat(jdbc("postgresql://me@h/db" + query, variable).split("[?&]")).contains(property);
  }

  @Test
  void aRootCertificateIsUsedEvenUnderRequire() throws IOException {
    Files.createFile(Files.createDirectory(home.resolve(".postgresql")).resolve("root.crt"));
    assertThat(jdbc("postgresql://h/db?sslmode=require")).contains("sslmode=verify-ca", "root.crt");
  }

  @ParameterizedTest
  @CsvSource({
    "h/db?sslmod=require, A=1, Did you mean \"sslmode\"",
    "h/db?sslmode=required, A=1, must be disable or allow",
    "h/db?sslmode, A=1, NAME=VALUE",
    "h/db?application_name=a#b&sslmode=require, A=1, %23",
    "h/db?prepareThreshold=1, A=1, jdbc:postgresql:",
    "h/db?sslnegotiation=direct, A=1, needs sslmode",
    "h/db?sslrootcert=system&sslmode=require, A=1, verify-full",
    "'a:1,b:2/db', A=1, one host",
    "/db, A=1, one host for TCP",
    "%2Ftmp/db, A=1, one host for TCP",
    "/db, PGHOST=/run/postgresql, one host for TCP",
    "h/db, PGPORT=pg, $PGPORT",
    "h/db, PGSSLMODE=yes, $PGSSLMODE must be",
    "h/db, PGSSLCRL=gone.crl, $PGSSLCRL is not supported",
    "h/db, PGSSLMINPROTOCOLVERSION=TLSv1.3, $PGSSLMINPROTOCOLVERSION",
    "h/db, PGSERVICE=live, $PGSERVICE",
    "h/db, PGHOSTADDR=127.0.0.2, $PGHOSTADDR",
    "h/db, PGTZ=Antarctica/Troll, set $TZ",
    "h/db, PGOPTIONS=-c TimeZone=UTC, timezone"
  })
  void whatCannotBeHonouredIsRefused(String rest, String variable, String cause) {
    assertThatThrownBy(() -> jdbc("postgresql://me:hunter2@" + rest, variable))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aJdbcUrlTakesOnlyTheProtectionsThatItDoesNotSettle() {
    String url = "jdbc:postgresql://h/db";
    assertThat(jdbc(url, "PGPORT=7", "PGSERVICE=live")).isEqualTo(url);
    assertThat(jdbc(url, "PGSSLMODE=require")).isEqualTo(url + "?sslmode=require");
    assertThat(jdbc(url + "?ssl=true", "PGSSLMODE=prefer")).isEqualTo(url + "?ssl=true");
    assertThat(jdbc(url + "?sslmode=disable", "PGSSLMODE=require", "PGCHANNELBINDING=require"))
        .isEqualTo(url + "?sslmode=disable&channelBinding=require");
  }
}
