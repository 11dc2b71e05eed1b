package dev.bakeoff.io.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableNumbersTest {
  private DecimalMark given;

  /** Reads a number, after one more of its series and one of another series. */
  private double read(String number, char delimiter, String beside, String elsewhere) {
    TableNumbers numbers = new TableNumbers(given, delimiter);
    numbers.see(number, "own");
    numbers.see(beside, "own");
    numbers.see(elsewhere, "other");
    return numbers.markOf(number, "own").read(number).orElseThrow();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,5       | , | 7   | 7   | 1.5
          0,125     | ; | 7   | 7   | 0.125
          1,234.5   | ; | 7   | 7   | 1234.5
          1.234.567 | , | 7   | 7   | 1234567
          1 234,5   | ; | 7   | 7   | 1234.5
          1.251e3   | ; | 7   | 7   | 1251
          1.251     | , | 7   | 981 | 1.251
          1.251     | ; | 0.5 | 7   | 1.251
          1.251     | , | 7   | 0,5 | 1251
          1,251     | , | 7   | 0.5 | 1251
          1,251     | ; | 0,5 | 7   | 1.251
          """)
  void aNumberHasItsOwnMarkOrThatOfItsNeighbours(
      String number, char delimiter, String beside, String elsewhere, double expected) {
    assertThat(read(number, delimiter, beside, elsewhere)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"1,251|,|7", "1,251|;|7", "1.251|;|7", "1.251|,|981"})
  void aMarkInDoubtIsRefusedUntilItIsGiven(String number, char delimiter, String beside) {
    assertThatThrownBy(() -> read(number, delimiter, beside, "7"))
        .hasMessageContainingAll(number, "--decimal point", "--decimal comma");
    given = DecimalMark.COMMA;
    assertThat(read(number, delimiter, beside, "7")).isEqualTo(number.contains(",") ? 1.251 : 1251);
  }

  @Test
  void aTableThatShowsBothMarksSettlesNothing() {
    assertThatThrownBy(() -> read("1.251", ',', "0.5", "0,5")).hasMessageContaining("--decimal");
  }
}
