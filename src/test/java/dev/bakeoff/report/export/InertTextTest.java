package dev.bakeoff.report.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.text.Text;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The user's text does nothing in the program that shows an export. */
class InertTextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "\033[1;31mred\033[0m",
        "\033[38:5:1mred\033(B\033[m",
        "\033]0;title\007red",
        "\033]8;;http://h/\033\\red\033]8;;\033\\",
        "\033[?25l\033[2Kr\007ed\033"
      })
  void aTerminalsEscapesAreRemoved(String text) {
    assertThat(Text.withoutEscapes(text)).isEqualTo("red");
    assertThat(Csv.of(List.of(List.of(text)))).isEqualTo("red\n");
  }

  @Test
  void anEscapeDoesNotHideAFormula() {
    assertThat(Csv.text("\033[0m=cmd()")).isEqualTo("'=cmd()");
  }
}
