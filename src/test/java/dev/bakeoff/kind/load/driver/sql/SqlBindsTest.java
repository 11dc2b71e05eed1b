package dev.bakeoff.kind.load.driver.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlBindsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          select :a, {b}, :row.name | select ? , ? , ? | a b row.name
          select :a::int, ':b', ":c" -- :d | select ? ::int, ':b', ":c" -- :d | a
          select x[1:n], array[:a], $$ :b $$ /* :c */ | select x[1:n], array[ ? ], $$ :b $$ /* :c */ | a
          select j ? 'k', j ?? :a, '{b}' | select j ?? 'k', j ?? ? , '{b}' | a
          """)
  void onlyANameOutsideQuotesCastsAndSlicesIsBound(String query, String sql, String names) {
    SqlBinds binds = SqlBinds.of(query, true);
    assertThat(binds.sql()).isEqualToNormalizingWhitespace(sql);
    assertThat(binds.names()).containsExactly(names.split(" ", -1));
  }
}
