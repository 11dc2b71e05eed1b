package dev.bakeoff.study;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.plan.FlagValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlSpellingsTest {
  @TempDir Path dir;

  private List<StudyFile.Candidate> read(String text) throws IOException {
    return new StudyFile(Files.writeString(dir.resolve("s.yaml"), text), List.of())
        .candidates(Map.of());
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.rangeClosed(1, count).mapToObj(line).collect(joining("\n", "", "\n"));
  }

  @ParameterizedTest
  @CsvSource({
    "True,true",
    "YES,true",
    "on,true",
    "y,true",
    "False,false",
    "No,false",
    "OFF,false",
    "N,false"
  })
  void switchesAndOptionalValuesTakeAnySpelling(String spelling, String meaning)
      throws IOException {
    FlagValues flags =
        read("contenders: {a: {command: x, same-output: @, ignore-failure: @, show-output: @}}"
                .replace("@", spelling))
            .get(0)
            .flags();
    assertThat(flags.byFlag())
        .hasSize(3)
        .allSatisfy((flag, values) -> assertThat(values).containsExactly(meaning));
  }

  @Test
  void otherValuesStayAsWritten() throws IOException {
    String keys = "same-output: sorted, ignore-failure: [1, 2], prepare: yes";
    FlagValues flags = read("contenders: {a: {command: x, " + keys + "}}").get(0).flags();
    assertThat(flags.get("--same-output")).containsExactly("sorted");
    assertThat(flags.get("--ignore-failure")).containsExactly("1,2");
    assertThat(flags.get("--prepare")).containsExactly("yes");
  }

  @Test
  void defaultsMayBeMergedManyTimes() throws IOException {
    assertThat(
            read(
                "contenders:\n  c0: &defaults {command: x, prepare: p}\n"
                    + lines(200, i -> "  c" + i + ": {<<: *defaults, command: y}")))
        .hasSize(201)
        .last()
        .satisfies(
            last -> {
              assertThat(last.subject()).isEqualTo("y");
              assertThat(last.flags().get("--prepare")).containsExactly("p");
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"[*a%1$d, *a%1$d]", "{<<: [*a%1$d, *a%1$d]}"})
  void anAliasBombIsRefused(String level) {
    String bomb =
        "a0: &a0 {x: y}\n" + lines(80, i -> "a" + i + ": &a" + i + " " + level.formatted(i - 1));
    assertThatThrownBy(() -> read(bomb)).hasMessageContaining("aliases expand to over 10 MB");
  }

  @Test
  void anAliasInsideItsOwnAnchorIsRefused() {
    assertThatThrownBy(() -> read("title: &a x\ncontenders: &a {<<: *a}"))
        .hasMessageContaining("s.yaml:2: the alias *a has no complete anchor");
  }
}
