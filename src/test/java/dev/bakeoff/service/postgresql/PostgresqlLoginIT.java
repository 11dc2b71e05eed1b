package dev.bakeoff.service.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.Servers;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Every way into a real PostgreSQL keeps to libpq's variables and parameters. */
class PostgresqlLoginIT extends Servers {
  private static final String LOAD = "load -r 1 -n 2 -c 1 --warmup-time 0 --summary - ";
  private static final String SENT = "password authentication failed";

  /** Starts a server at which ann logs in by this method, and returns its port. */
  private String serverWithLogin(String method, String... statements) throws Exception {
    String admin = startPostgresql();
    write("db/pg_hba.conf", "host all me all trust\nhost all ann all " + method + "\n");
    try (Connection database = DriverManager.getConnection(admin);
        Statement statement = database.createStatement()) {
      statement.execute("create user ann password 'sesame'");
      for (String sql : statements) {
        statement.execute(sql);
      }
      statement.execute("select pg_reload_conf()");
    }
    String port = admin.replaceAll(".*:(\\d+)/.*", "$1");
    String psql = Programs.require("psql") + " -w -h 127.0.0.1 -p " + port + " -c '' postgres ann";
    await("the new rules", () -> shell(psql).code() != 0);
    return port;
  }

  /** The password is wrong, so the server's answer shows whether it was sent. */
  @Test
  void noPasswordGoesOutInClearAgainstTheUsersWish() throws Exception {
    String address = "127.0.0.1:" + serverWithLogin("password") + "/postgres";
    String libpq = "postgresql://ann:wrong@" + address;
    String jdbc = "jdbc:postgresql://" + address + "?user=ann&password=wrong";
    String load = LOAD + "--query 'select 1'";
    JsonNode result =
        bakeoff(
                load,
                libpq,
                libpq + "?channel_binding=require",
                libpq + "?require_auth=scram-sha-256",
                libpq + "?gssencmode=require")
            .expect(1)
            .first();
    assertThat(each(result, "reason").get(0)).contains(SENT);
    assertThat(each(result, "status")).containsOnly("failed");
    assertThat(each(result, "reason").subList(1, 4)).noneMatch(reason -> reason.contains(SENT));
    bakeoff(load, libpq + "?sslmod=require").expectRefusal("Did you mean \"sslmode\"");
    bakeoff(load, jdbc + "&channel_binding=require").expectRefusal("channelBinding");
    bakeoff("wait", "pg://ann:wrong@" + address + "?sslmod=require").expectRefusal("sslmode");

    environment.put("PGSSLMODE", "require");
    assertThat(each(bakeoff(load, libpq, jdbc).expect(1).first(), "reason"))
        .allMatch(reason -> reason.contains("does not support SSL"));
    assertThat(bakeoff("wait -t 0.1 -T 20", "pg://ann:wrong@" + address).expect(1).err())
        .contains("does not support SSL");
  }

  @Test
  void theEnvironmentChoosesTheServerAndTheSession() throws Exception {
    certificate();
    shell("chmod 644 key.pem").expect(0);
    String port =
        serverWithLogin(
            "scram-sha-256",
            "copy (select 1) to program 'cp ../cert.pem server.crt; cp ../key.pem server.key;"
                + " chmod 600 server.key'",
            "alter system set ssl = on");
    environment.putAll(
        Map.of(
            "PGHOST", "localhost",
            "PGPORT", port,
            "PGDATABASE", "template1",
            "PGUSER", "ann",
            "PGPASSWORD", "sesame",
            "PGSSLMODE", "verify-full",
            "PGSSLROOTCERT", "cert.pem",
            "PGCHANNELBINDING", "require",
            "PGOPTIONS", "-c work_mem=7MB"));
    bakeoff("wait pg://localhost").expect(0);
    String query =
        "select concat_ws('/', current_database(), current_setting('work_mem'), ssl) from"
            + " pg_stat_ssl where pid = pg_backend_pid()";
    bakeoff(LOAD + "--expect-body template1/7MB/t postgresql:// --query", query).expect(0);
  }
}
