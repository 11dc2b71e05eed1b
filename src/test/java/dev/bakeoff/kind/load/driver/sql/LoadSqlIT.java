package dev.bakeoff.kind.load.driver.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Servers;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** SQL runs as it would in the database's own shell, and answers are compared by value. */
class LoadSqlIT extends Servers {
  /** PostgreSQL's driver turns to binary at the second call. */
  private static final String LOAD = "load -r 1 -n 10 -c 1 --warmup-time 0 --summary - ";

  private static final String MEMORY = "jdbc:sqlite::memory:";

  private static final String TYPES =
      """
      array[1,2,3], array[[1,2],[3,null]], '{}'::int[], '[0:1]={1,2}'::int8[], array[1::int2],
      array['a b', '', null, 'NULL', 'q"\\'], array[['a'],['b']]::varchar[], array[0.1, 1e30]::float4[],
      array[1e100, 'NaN', 2]::float8[], array['\\x00ff'::bytea], array[4000000000::oid, null], array[1.50], array[true],
      array[time '10:00:00.25'], array[row(1, 'a')], array['{"a": 1}'::jsonb], array['<a/>'::xml],
      '<a>b</a>'::xml, '\\x00'::bytea, 0.1::float4, 1e-7::float8, '-Infinity'::float8, 1e-20, 1.50,
      'NaN'::numeric, 4000000000::oid, 1234.5::money, B'1', B'101', interval '1 day 0.5 s',
      point(1, 2.5), box '(1,2),(3,4)', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid, inet '::1',
      time '10:00:00.123456', time '24:00', timetz '10:00:00.5+05:30', timetz '24:00+00',
      date '2020-02-29', date '0044-03-15 BC', date '1582-10-10', date 'infinity',
      timestamp '2020-03-29 02:30:00.000001', timestamp '1000-01-01', timestamp '-infinity',
      timestamptz '2020-10-25 00:30+00', timestamptz '1800-01-01 00:00+00', timestamptz 'infinity',
      timestamptz '0044-03-15 12:00+00 BC', int4range(1, 5), null::int[]
      """;

  private JsonNode load(String flags, String url, String... queries) throws Exception {
    List<String> words = new ArrayList<>(List.of(url));
    for (String query : queries) {
      words.addAll(List.of("--query", query));
    }
    return bakeoff(LOAD + flags, words.toArray(String[]::new)).first();
  }

  /** The first query is the baseline; {@code same} give its answer, and {@code others} do not. */
  private void compare(String url, List<String> same, String... others) throws Exception {
    List<String> queries = new ArrayList<>(same);
    queries.addAll(List.of(others));
    JsonNode result = load("--same-output", url, queries.toArray(String[]::new));
    for (int i = 0; i < queries.size(); i++) {
      assertThat(each(result, "status").get(i))
          .as("%s: %s", queries.get(i), each(result, "reason").get(i))
          .isEqualTo(i < same.size() ? "ok" : "wrong");
    }
  }

  private static int count(String url, String table) throws Exception {
    try (Connection database = DriverManager.getConnection(url);
        Statement statement = database.createStatement();
        ResultSet rows = statement.executeQuery("select count(*) from " + table)) {
      rows.next();
      return rows.getInt(1);
    }
  }

  @Test
  void sqliteRunsEveryStatement() throws Exception {
    write("a.db", "");
    JsonNode result =
        load(
            "",
            "jdbc:sqlite:a.db",
            "create table if not exists a(x); create table if not exists log(x); create trigger if"
                + " not exists t after insert on a begin insert into log values (';'); insert into"
                + " log values (2); end; insert into a values (1); -- done; really",
            "create table if not exists b(x); insert into b values (1); insert into b values (2);"
                + " select * from nosuch",
            "-- nothing");
    assertThat(each(result, "status")).containsExactly("ok", "failed", "failed");
    assertThat(each(result, "reason").get(1)).contains("no such table: nosuch");
    assertThat(each(result, "reason").get(2)).contains("no statement");
    assertThat(count("jdbc:sqlite:" + dir.resolve("a.db"), "log")).isEqualTo(20);
    assertThat(count("jdbc:sqlite:" + dir.resolve("a.db"), "b")).isEqualTo(20);
  }

  @Test
  void oneFailedRequestDoesNotFailTheNext() throws Exception {
    JsonNode result =
        load(
            "",
            MEMORY,
            "create table if not exists a(x); insert into a values (1); begin;"
                + " select json(iif(count(*) = 3, 'bad', '1')) from a; commit");
    assertThat(mean(result, 0, "errors_status")).isEqualTo(1);
  }

  @Test
  void aMistypedSqlitePathMakesNoFile() throws Exception {
    JsonNode result =
        bakeoff(
                LOAD + "--query 'create table if not exists a(x)'",
                "jdbc:sqlite:file:new%20one.db?mode=rwc",
                "jdbc:sqlite:file:memory?mode=memory",
                "jdbc:sqlite:typo.db",
                "jdbc:sqlite:file:typo.db",
                "jdbc:sqlite:" + dir + "/typo.db?journal_mode=WAL")
            .expect(1)
            .first();
    assertThat(each(result, "status")).containsExactly("ok", "ok", "failed", "failed", "failed");
    assertThat(each(result, "reason").subList(2, 5))
        .allMatch(reason -> reason.contains("no database file") && reason.contains("mode=rwc"));
    assertThat(each(load("", MEMORY, "attach 'typo.db' as t; detach t"), "status"))
        .containsExactly("failed");
    try (var files = Files.list(dir)) {
      assertThat(files).containsExactly(dir.resolve("new one.db"));
    }
  }

  @Test
  void nullsColumnsAndResultSetsAreToldApart() throws Exception {
    compare(
        MEMORY,
        List.of(
            "select null, '', 'a', 'b'; select 1 union all select 2",
            "begin; select null, '', 'a', 'b'; select 2.0 union all select 1; commit"),
        "select '', '', 'a', 'b'; select 1 union all select 2",
        "select '\\N', '', 'a', 'b'; select 1 union all select 2",
        "select null, x'', 'a', 'b'; select 1 union all select 2",
        "select null, '', 'a' || char(9) || 'b'; select 1 union all select 2",
        "select null, '', 'a', 'b'; select 1; select 2",
        "select 1 union all select 2; select null, '', 'a', 'b'",
        "select null, '', 'a', 'b'; select 1 union all select 2; select 1 where 0");
  }

  @Test
  void sqliteUpdateCountsAreCompared() throws Exception {
    String table = "create table if not exists a as select 1 x union select 2; ";
    compare(
        MEMORY,
        List.of(table + "update a set x = x", table + "begin; update a set x = x + 0; commit"),
        table + "update a set x = x where x = 1",
        table + "update a set x = x where 0");
    assertThat(each(load("--expect-body 2", MEMORY, table + "update a set x = x"), "status"))
        .containsExactly("wrong");
  }

  @Test
  void postgresql() throws Exception {
    String url = startPostgresql();
    environment.put("TZ", "Europe/Amsterdam");
    valuesAreTheSameInTextAndInBinary(url);
    smallDifferencesAreSeen(url);
    queriesRunAsInPsql(url);
  }

  private void valuesAreTheSameInTextAndInBinary(String url) throws Exception {
    JsonNode result =
        bakeoff(
                LOAD + "--same-output --expect-body {1,2,3}",
                "--query",
                "select " + TYPES,
                url + "&binaryTransfer=false",
                url,
                url + "&prepareThreshold=-1")
            .first();
    assertThat(each(result, "status")).as("%s", each(result, "reason")).containsOnly("ok");
  }

  private void smallDifferencesAreSeen(String url) throws Exception {
    String query =
        "create temp table if not exists a(x int); insert into a values (1), (2); select"
            + " array['a,b', null], time '10:00:00.1', '<a/>'::xml, timestamptz '2020-10-25"
            + " 00:30Z'";
    compare(
        url,
        List.of(query, "set enable_seqscan = off; " + query),
        query.replace(", (2)", ""),
        query.replace("'a,b'", "'a', 'b'"),
        query.replace("null", "'NULL'"),
        query.replace("00.1", "00.2"),
        query.replace("<a/>", "<b/>"),
        query.replace("00:30Z", "01:30Z"));
    String cursor = "close all; declare c cursor with hold for select %s; select 'c'::refcursor";
    compare(url, List.of(cursor.formatted("2"), cursor.formatted("1 + 1")), cursor.formatted("3"));
  }

  private void queriesRunAsInPsql(String url) throws Exception {
    JsonNode result =
        load(
            "--expect-body yes?{;",
            url,
            "select 'yes?{;' from (select '{\"a\": 1}'::jsonb j) t where j ? 'a' and j ?|"
                + " array['a'] and j ?& array['a'] and j @? '$.a' /* ? { */",
            "create or replace function f() returns text begin atomic select 1; select $$yes?{;$$;"
                + " end; select f(); -- done",
            "select {fn lcase('YES?{;')}",
            "begin; select 'yes?{;'; select * from nosuch; commit");
    assertThat(each(result, "status")).containsExactly("ok", "ok", "failed", "failed");
    assertThat(each(result, "reason").get(2)).contains("syntax error at or near \"{\"");
    assertThat(each(result, "reason").get(3)).contains("\"nosuch\" does not exist");

    String prepared = "select 'prepared ' || count(*) from pg_prepared_statements";
    for (String mode : List.of("", "&preferQueryMode=extended")) {
      assertThat(mean(load("--expect-body 'prepared 1'", url + mode, prepared), 0, "errors_body"))
          .as("calls before the server has prepared the query")
          .isZero();
    }
  }
}
