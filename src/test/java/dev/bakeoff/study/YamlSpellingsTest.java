package dev.bakeoff.study;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.trial.SameOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlSpellingsTest {
  @TempDir Path dir;

  private List<ContenderSpec> read(String text) throws IOException {
    return new YamlStudies()
        .read(Files.writeString(dir.resolve("s.yaml"), text), Options.NONE)
        .cases()
        .get(0)
        .contenders();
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
  void switchesAndOptionalValuesTakeAnySpelling(String spelling, boolean meaning)
      throws IOException {
    Options options =
        read("contenders: {a: {command: x, same-output: @, ignore-failure: @, show-output: @}}"
                .replace("@", spelling))
            .get(0)
            .options();
    assertThat(options.settings().keySet())
        .hasSize(3)
        .allSatisfy(option -> assertThat(options.has(option)).isEqualTo(meaning));
  }

  @Test
  void otherValuesStayAsWritten() throws IOException {
    String keys = "same-output: sorted, ignore-failure: [1, 2], prepare: yes";
    Options options = read("contenders: {a: {command: x, " + keys + "}}").get(0).options();
    assertThat(options.values()).containsExactly(SameOutput.Mode.SORTED, Set.of(1, 2), "yes");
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
              assertThat(last.options().all(TrialOptions.PREPARE)).containsExactly("p");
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
