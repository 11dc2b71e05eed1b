package dev.bakeoff.kind.load.driver.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.testing.Studies;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Requests of SQL that could only give a wrong figure are refused before any is sent. */
class SqlRefusalsTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          query: select 1, request: select 2 | cannot be combined
          query: select 1, steps: [select 2] | cannot be combined
          request: 'select :id' | nothing gives the query's :id a value
          request: '-- nothing' | holds no statement
          request: '@nosuch.sql' | no such file
          var: {id: uuid}, request: "select '{id}'" | not filled in SQL's quotes
          request: [begin, commit] | still open after 'begin'
          steps: [begin, savepoint a, rollback to a] | still open after 'rollback to a'
          before: [begin], query: select 1 | still open after 'begin'
          request: [select x from t, delete from t], same-output: true | a mix that writes
          steps: [{request: select 1 as id, capture: {id: $.id}}] | write $[0].id
          steps: [{request: select 1, capture: {id: 'header:Id'}}] | does not apply to jdbc
          steps: [{request: select 1, body: b}] | does not apply to jdbc
          """)
  void whatCouldNeverWorkIsRefused(String keys, String message) {
    String study = "contenders: {a: {url: 'jdbc:sqlite::memory:', " + keys + "}}";
    assertThatThrownBy(() -> Studies.plan(dir, study))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /* a */ UPDATE t set x = 1 | t | true
          with gone as (delete from only t returning x) select * from gone | t | true
          with a as (select 1) insert into public."T" table a | t | false
          insert into log(x) select x from t | log | true
          insert or ignore into t values (1) on conflict (x) do update set x = 2 | t | false
          with a as (select (replace('a', 'b', 'c'))) select * from a for update | | false
          select ') delete from t ' | | false
          """)
  void aStatementsTablesAreToldByItsWords(String sql, String written, boolean readsT) {
    SqlScript.Statement statement = SqlScript.ofPostgresql(sql).get(0);
    assertThat(statement.writtenTables()).isEqualTo(Stream.ofNullable(written).toList());
    assertThat(statement.reads("t")).isEqualTo(readsT);
  }

  @Test
  void repliesMayBeComparedWhereNoRequestReadsWhatIsWritten() {
    String study =
        """
        load:
          request: [select x from t, insert into log values (1), insert into log values (2)]
          same-output: true
        contenders: {a: 'jdbc:sqlite::memory:'}
        """;
    assertThatCode(() -> Studies.plan(dir, study)).doesNotThrowAnyException();
  }
}
