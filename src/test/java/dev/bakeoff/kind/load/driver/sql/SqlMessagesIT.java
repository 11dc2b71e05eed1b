package dev.bakeoff.kind.load.driver.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import org.junit.jupiter.api.Test;

/** A query that cannot mean what it says fails, and a difference is told in plain words. */
class SqlMessagesIT extends Cli {
  private static final String LOAD =
      "load -r 1 -n 3 -c 1 --warmup-time 0 --summary - jdbc:sqlite::memory: ";

  @Test
  void aParameterWithoutAValueFails() throws Exception {
    JsonNode result =
        bakeoff(
                LOAD + "--query",
                "select '?', ':id' -- ?",
                "--query",
                "select ?",
                "--query",
                "select 1; select :id")
            .first();
    assertThat(each(result, "status")).containsExactly("ok", "failed", "failed");
    assertThat(each(result, "reason").get(2)).contains("has a parameter");
  }

  @Test
  void updateCountsAndEmptyResultsReadPlainly() throws Exception {
    String update = "create table if not exists a as select 1 x union select 2; update a set x = x";
    JsonNode result =
        bakeoff(
                LOAD + "--same-output --query",
                update + " where x = 1",
                "--query",
                update,
                "--query",
                update + " where x = 1; select 1 where 0")
            .first();
    assertThat(each(result, "reason").get(1))
        .contains("changed 2 rows, where the baseline changed 1");
    assertThat(each(result, "reason").get(2)).contains("extra: ", "(no rows, width 1)");
  }
}
