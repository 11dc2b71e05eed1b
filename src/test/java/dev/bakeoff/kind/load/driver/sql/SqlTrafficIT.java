package dev.bakeoff.kind.load.driver.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Servers;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Mixes and transactions, judged by what they leave in a real database. */
class SqlTrafficIT extends Servers {
  private static final String ONCE = "-r 1 --warmup-time 0 ";

  private String url = "";

  private void useSqlite() throws Exception {
    url = "jdbc:sqlite:" + write("a.db", "");
  }

  private void run(String sql) throws SQLException {
    try (Connection database = DriverManager.getConnection(url);
        Statement statement = database.createStatement()) {
      statement.executeUpdate(sql);
    }
  }

  private long number(String sql) throws SQLException {
    try (Connection database = DriverManager.getConnection(url);
        Statement statement = database.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      rows.next();
      return rows.getLong(1);
    }
  }

  /** Runs the keys of a study's section, and gives its one contender. */
  private JsonNode study(String flags, String keys) throws Exception {
    write("s.yaml", "load:\n" + keys.indent(2) + "contenders: {a: '" + url + "'}");
    Result result = bakeoff("study s.yaml --summary - " + flags);
    assertThat(result.code()).as(result.err()).isLessThan(2);
    return result.first().at("/contenders/0");
  }

  private static List<Integer> ofEachRequest(JsonNode contender, String field) {
    return contender.get("requests").valueStream().map(each -> each.get(field).asInt()).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--query", "--request"})
  void aPasswordInAStatementIsMasked(String flag) throws Exception {
    useSqlite();
    Result run =
        bakeoff(
                "load -r 1 -n 5 --warmup-time 0 --out j --name a " + flag,
                "create role r PASSWORD 'open''sesame' identified by 'sesame two'",
                url)
            .expect(1);
    assertThat(run.out() + run.err() + read("j")).contains("create role").doesNotContain("sesame");
  }

  @Test
  void eachStatementOfAMixHasItsFiguresAndItsGate() throws Exception {
    useSqlite();
    run("create table t (n, s)");
    write(
        "count.sql", "\uFEFF-- Not :this one.\r\nselect count(*) from {table} where n = {n};\r\n");
    String insert = "insert into t\n  values (:n, 'a=b, 5%@c')";
    JsonNode summary =
        bakeoff(
                "load -r 2 -n 40 -c 1 --warmup-time 0 -L table t --var n=seq:1 --summary -"
                    + " --request",
                "3 @count.sql",
                "--request",
                insert,
                "--fail-if-worse",
                "latency_mean@" + insert + "=100000000%",
                url,
                url + "?busy_timeout=100")
            .json();
    String name = "insert into t values (:n, 'a=b, 5%@c')";
    assertThat(summary.at("/gate/limits/0/request").asText()).isEqualTo(name);
    JsonNode second = summary.at("/cases/0/contenders/1");
    assertThat(second.get("requests").findValuesAsText("name")).containsExactly("count.sql", name);
    assertThat(second.at("/requests/1/comparisons")).isNotEmpty();
    assertThat(number("select count(*) from t where typeof(n) = 'integer'"))
        .isPositive()
        .isEqualTo(2L * ofEachRequest(second, "count").get(1));
  }

  @Test
  void aRareStatementThatNeverWorksFailsItsContender() throws Exception {
    useSqlite();
    JsonNode contender =
        study(ONCE + "-n 200 --max-errors 50%", "request: [19 select 1, select * from nosuch]");
    assertThat(contender.get("status").asText()).isEqualTo("failed");
    assertThat(contender.get("reason").asText()).contains("always went wrong", "no such table");
  }

  @Test
  void aServerThatNeverAnswersTheLoginTimesOut() throws Exception {
    try (ServerSocket mute = new ServerSocket(0, 8, InetAddress.getByName("127.0.0.1"))) {
      url = "postgresql://me@127.0.0.1:" + mute.getLocalPort() + "/db";
      JsonNode contender = study(ONCE + "-n 1 --request-timeout 500ms", "query: select 1");
      assertThat(contender.get("reason").asText()).contains("timed out");
    }
  }

  @Test
  void sqliteKeepsTransactionsWholeAndCapturesTyped() throws Exception {
    useSqlite();
    aFailedPassIsUndoneAndLeftUnfinished("select json(iif(:n % 2, '1', 'bad'))");
    aNewConnectionIsSetUpAgain();
    assertRight(
        """
        steps:
          - request: select 7 as i, '7' as s, 2.0 as r, x'00ff' as b
            capture: {i: '$[0].i', s: '$[0].s', r: '$[0].r', b: '$[0].b'}
          - request: select typeof(:i) || typeof(:s) || typeof(:r) || hex(:b)
            expect-body: integertextreal00FF
        """);
  }

  @Test
  void postgresql() throws Exception {
    url = startPostgresql();
    aFailedPassIsUndoneAndLeftUnfinished("select 1 / (:n % 2)");
    aFailedPassIsUndoneAndLeftUnfinished(
        "select case when :n % 2 = 0 then pg_terminate_backend(pg_backend_pid()) end");
    aFailedPassIsUndoneAndLeftUnfinished("{request: 'select :n % 2', expect-body: '1'}");
    aNewConnectionIsSetUpAgain();
    aPassThatTimesOutCommitsNothing();
    noUserStopsWithALock();
    aDeadlockIsToldInTheDatabasesWords();
    capturesKeepTheirTypes();
    eachStatementIsPreparedOnce();
  }

  private void assertRight(String keys) throws Exception {
    JsonNode contender = study(ONCE + "-n 12 -c 2", keys);
    assertThat(contender.get("status").asText()).as("%s", contender.get("reason")).isEqualTo("ok");
  }

  /** {@code step} goes wrong in every second pass. */
  private void aFailedPassIsUndoneAndLeftUnfinished(String step) throws Exception {
    run("drop table if exists log; create table log (n int)");
    JsonNode contender =
        study(
            ONCE + "-n 50 -c 1 --max-errors 50%",
            """
            var: {n: 'seq:1'}
            before: [create temp table mine as select 0 as zero]
            steps:
              - begin
              - insert into log select :n + zero from mine
              - STEP
              - insert into log values (:n)
              - commit
            """
                .replace("STEP", step));
    assertThat(ofEachRequest(contender, "count")).containsExactly(10, 10, 10, 5, 5);
    assertThat(ofEachRequest(contender, "errors")).containsExactly(0, 0, 5, 0, 0);
    assertThat(number("select sum(n) from log")).isEqualTo(2 * (1 + 3 + 5 + 7 + 9));
  }

  private void aNewConnectionIsSetUpAgain() throws Exception {
    assertRight(
        """
        no-keepalive: true
        before: [create temp table mine (n int)]
        steps:
          - insert into mine values (1)
          - {request: "select 'rows: ' || count(*) from mine", expect-body: 'rows: 1'}
          - create temp table once (n int)
        """);
  }

  private void aPassThatTimesOutCommitsNothing() throws Exception {
    run("truncate log");
    JsonNode contender =
        study(
            ONCE + "-n 8 -c 1 --max-errors 50% --request-timeout 2s",
            """
            var: {n: 'seq:0'}
            steps: [begin, insert into log values (:n + 10), select pg_sleep(60 - 60 * :n), commit]
            """);
    assertThat(ofEachRequest(contender, "errors")).containsExactly(0, 0, 1, 0);
    assertThat(number("select sum(n) from log")).isEqualTo(11);
  }

  private void noUserStopsWithALock() throws Exception {
    run("create table account as select 0 as balance");
    String steps =
        """
        connections: 4
        steps:
          - begin
          - {request: select balance from account for update, capture: {had: '$[0].balance'}}
          - update account set balance = :had + 1
          - commit
        """;
    for (String flags :
        List.of(
            "-r 1 -z 200ms --warmup-time 100ms", ONCE + "-n 41", ONCE + "-z 300ms --rate 200")) {
      JsonNode contender = study(flags, steps);
      assertThat(ofEachRequest(contender, "errors")).as(flags).containsOnly(0);
      List<Integer> counts = ofEachRequest(contender, "count");
      assertThat(counts).as(flags).hasSize(4).containsOnly(counts.get(0));
    }
  }

  /** Each of two users locks one row, waits until the other has, and then wants that row too. */
  private void aDeadlockIsToldInTheDatabasesWords() throws Exception {
    run("create table pair as select 0 as n union select 1; create sequence arrived");
    JsonNode contender =
        study(
            ONCE + "-n 10 -c 2",
            """
            var: {n: 'seq:0'}
            steps:
              - begin
              - select nextval('arrived') from (select from pair where n = :n for update) locked
              - do $$ begin while (select last_value from arrived) < 2 loop end loop; end $$
              - select n from pair where n <> :n for update
              - commit
            """);
    assertThat(contender.get("reason").asText()).contains("deadlock detected");
  }

  private void capturesKeepTheirTypes() throws Exception {
    run(
        "create type mood as enum ('fine'); create table typed (id serial, price numeric, at"
            + " timestamptz, raw bytea, list int[], doc jsonb, mood mood, cash money)");
    assertRight(
        """
        steps:
          - request: >
              insert into typed values (default, 1.50, clock_timestamp(), '\\x00ff', '{1,2}',
              '{"a": "\\\\"}', 'fine', 2.5) returning *
            capture: {id: '$[0].id', price: '$[0].price', at: '$[0].at', raw: '$[0].raw',
              list: '$[0].list', doc: '$[0].doc', mood: '$[0].mood', cash: '$[0].cash'}
          - request: >
              select 'twice ' || :price * 2 from typed where id = :id and at = :at - interval '0 s'
              and (raw, list, doc, mood, cash) = (:raw, :list, :doc, :mood, :cash)
            expect-body: twice 3.00
        """);
  }

  private void eachStatementIsPreparedOnce() throws Exception {
    assertRight(
        """
        var: {n: 'int:1..9'}
        steps:
          - select :n + 1
          - request: select 'prepared ' || count(*) from pg_prepared_statements
            expect-body: prepared 2
        """);
  }
}
