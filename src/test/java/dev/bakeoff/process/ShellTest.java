package dev.bakeoff.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ls | cat",
        "ls > x",
        "A=1 ls",
        "ls *",
        "ls $HOME",
        "ls \"$HOME\"",
        "ls ~",
        "cd /",
        ":",
        "ls; ls",
        "ls 'open",
        ""
      })
  void theseNeedAShell(String line) {
    assertThat(Shell.isNeeded(line, Path.of(""), Map.of(), false)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ls -l", "ls 'a|b' \"c;d\"", "ls a\\ b --x=1", "/bin/ls a~b"})
  void theseDoNot(String line) {
    assertThat(Shell.isNeeded(line, Path.of(""), Map.of(), false)).isFalse();
  }

  @Test
  void joinedWordsSplitBack() {
    List<String> words = List.of("a b", "", "it's", "\"$x\"\\", "é\n");
    assertThat(Shell.split(Shell.join(words))).isEqualTo(words);
  }
}
