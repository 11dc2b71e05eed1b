package dev.bakeoff.kind.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.process.Shell;
import dev.bakeoff.testing.Studies;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandKindTest {
  @TempDir Path dir;

  private CommandSettings settings(String keys) throws IOException {
    return CommandSettings.of(
        Studies.plan(dir, "contenders: {a: {" + keys + "}}").study().cases().get(0).baseline());
  }

  @Test
  void onlyListedExitCodesAreAccepted() throws IOException {
    assertThat(
            IntStream.range(0, 4).filter(settings("command: x, ignore-failure: [1, 3]")::accepts))
        .containsExactly(0, 1, 3);
    assertThat(IntStream.range(0, 4).filter(settings("command: x, ignore-failure: true")::accepts))
        .containsExactly(0, 1, 2, 3);
    assertThat(IntStream.range(0, 4).filter(settings("command: x")::accepts)).containsExactly(0);
  }

  @Test
  void hooksGetAShellEvenWhereTheCommandDoesNot() throws IOException {
    CommandSettings settings = settings("command: 'echo a | b', shell: none, prepare: p");
    assertThat(settings.words(settings.command(), true)).containsExactly("echo", "a", "|", "b");
    assertThat(settings.hooks().shell()).isEqualTo(Shell.DEFAULT);
  }

  @Test
  void aCommandsCodeIsItsScriptsButNotItsOutput() throws IOException {
    for (String name : List.of("in.js", "out.js", "data.txt")) {
      Files.writeString(dir.resolve(name), "");
    }
    assertThat(CodeFiles.of(settings("command: 'nosuch in.js data.txt -o out.js'")))
        .containsOnlyKeys("in.js");
    assertThat(CodeFiles.of(settings("command: 'nosuch in.js', setup: make"))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "input: nosuch|s.yaml:2: cannot read the --input file",
        "show-output: true, output: pipe|--show-output cannot be combined with --output",
        "primary: tree_pss|needs --tree-memory",
        "shell: nosuch|--shell: nosuch is not found",
        "prepare: [a, b]|--prepare takes one value"
      })
  void whatCouldNeverWorkIsRefusedWhilePlanning(String keys, String message) {
    assertThatThrownBy(() -> Studies.plan(dir, "run: {" + keys + "}\ncontenders: {a: x}"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }
}
