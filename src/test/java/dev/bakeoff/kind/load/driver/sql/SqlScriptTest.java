package dev.bakeoff.kind.load.driver.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlScriptTest {
  private static List<String> texts(List<SqlScript.Statement> statements) {
    return statements.stream().map(SqlScript.Statement::text).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select 'a;''b;', '\\'",
        "select 1 as \"a;\", 2 as `b;`, 3 as [c;']",
        "select 1 -- it's; one\n + 1",
        "select /* ; /* ' */ 1",
        "select 'create trigger'",
        "begin",
        "create table trigger_log(a)",
        "CREATE /**/ TEMP TRIGGER t after insert on a begin select case 1 when 1 then 2 end;"
            + " select ';end;'; END",
        "explain query plan create trigger t after insert on a begin select 1; end"
      })
  void sqliteKeepsAStatementWhole(String sql) {
    assertThat(texts(SqlScript.ofSqlite(sql + ";" + sql + ";; -- done"))).containsExactly(sql, sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select '\\', E'\\';', e'''\\';'",
        "select $$;'$$, $a$ $$; $a$, 1 as a$b$",
        "select /* /* ; */ ; */ (array['];'])[1]",
        "create trigger t after insert on a execute function f()",
        "create rule r as on insert to a do (select 1; select 2)",
        "create function f() returns int begin atomic select case when true then 1 end; end",
        "create procedure p() begin atomic end"
      })
  void postgresqlKeepsAStatementWhole(String sql) {
    assertThat(texts(SqlScript.ofPostgresql(sql + ";" + sql))).containsExactly(sql, sql);
  }

  @Test
  void aCarriageReturnEndsACommentOnlyInPostgresql() {
    String sql = "select 1; -- next\rselect 2";
    assertThat(SqlScript.ofPostgresql(sql)).hasSize(2);
    assertThat(SqlScript.ofSqlite(sql)).hasSize(1);
  }

  @Test
  void anOpenQuoteIsLeftForTheDatabaseToRefuse() {
    assertThat(texts(SqlScript.ofSqlite("select 1;select 'a;b")))
        .containsExactly("select 1", "select 'a;b");
  }

  @Test
  void longTextsNeedNoDeepStack() {
    String text = "a\\';".repeat(100_000);
    assertThat(SqlScript.ofPostgresql("select E'" + text + "', $$" + text + "$$")).hasSize(1);
  }
}
