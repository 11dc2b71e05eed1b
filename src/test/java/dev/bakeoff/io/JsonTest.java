package dev.bakeoff.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
  private enum Colour {
    DARK_RED
  }

  private record Part(int caseIndex, Colour colour) {}

  private record Whole(
      double wallTime,
      @Nullable String note,
      boolean exact,
      List<Part> parts,
      Map<String, Double> values) {
    public boolean isQuick() {
      return wallTime < 1;
    }
  }

  @Test
  void aRecordIsWrittenInOrderInSnakeCaseAndReadBack() {
    var whole =
        new Whole(2, null, true, List.of(new Part(1, Colour.DARK_RED)), Map.of("p", Double.NaN));
    String text = Json.line(whole);
    assertThat(text)
        .isEqualTo(
            """
            {"wall_time":2,"note":null,"exact":true,"parts":[{"case":1,"colour":"dark_red"}],\
            "values":{"p":null}}\
            """);
    assertThat(Json.read(text, Whole.class)).isEqualTo(whole);
    assertThat(Json.lineWithoutNulls(whole)).doesNotContain("note");
  }

  @Test
  void plainValuesKeepTheirSpelling() {
    assertThat(Json.line(Arrays.asList(0.25, 1e20, 1 / 0.0, Instant.EPOCH, Path.of("a/b"), null)))
        .isEqualTo("[0.25,1.0E20,null,\"1970-01-01T00:00:00Z\",\"a/b\",null]");
    assertThat(Json.parse(Json.line("é \ud83d")).text()).isEqualTo("é \ud83d");
    assertThat(Json.parse("null").isPresent()).isFalse();
  }

  @Test
  void unknownFieldsAreSkippedAndOptionalOnesMayBeAbsent() {
    Whole read = Json.read("{\"new\":{\"a\":[1]},\"wall_time\":0.5}", Whole.class);
    assertThat(read).isEqualTo(new Whole(0.5, null, false, List.of(), Map.of()));
    assertThat(read.isQuick()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                                       | "wall_time" is missing
          {"wall_time":null}                       | "wall_time" is missing
          {"wall_time":"1"}                        | "wall_time" must be a number
          {"wall_time":1e999}                      | "wall_time" must be a number
          {"note":[]}                              | "note" must be text
          {"exact":1}                              | "exact" must be true or false
          {"parts":{}}                             | "parts" must be a list
          {"parts":[null]}                         | "parts" must be an object
          {"parts":[{"case":1.5}]}                 | "case" must be a whole number
          {"parts":[{"case":1,"colour":"pink"}]}   | 'pink' is not one of dark-red
          {"values":{"p":true}}                    | "p" must be a number
          []                                       | the JSON must be an object
          {"wall_time":1                           | the JSON is cut short
          {"wall_time":1} 2                        | not JSON: more follows the first value
          """,
      quoteCharacter = '`')
  void damageIsRefusedByName(String text, String message) {
    assertThatThrownBy(() -> Json.read(text, Whole.class))
        .isInstanceOf(BadInput.class)
        .hasMessage(message);
  }
}
