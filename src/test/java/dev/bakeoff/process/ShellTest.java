package dev.bakeoff.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
        "dd of=~/image",
        "ls # all",
        "ls $'a'",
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
  void theNamesInALineAreThoseThatItMayRead() {
    assertThat(Shell.namesIn("a<in|./b 'c d'>out;$(e) -o built --outfile made # f"))
        .containsExactly("a", "in", "./b", "c d", "c", "d", "$(e)", "e", "-o", "--outfile");
    assertThat(Shell.namesIn("sh -c './a|b >out'; sh <<E\n./c\nE"))
        .contains("./a", "b", "./c")
        .doesNotContain("out");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '%',
      value = {
        "ls 'a | has an unclosed quote",
        "% % | is empty",
        "ls $'\\xff' | only a shell can pass on",
        "ls $'a\\0b' | only a shell can pass on"
      })
  void aLineThatCannotBeSplitIsRefused(String line, String cause) {
    assertThatThrownBy(() -> Shell.split(line))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(cause);
  }

  @Test
  void joinedWordsSplitBack() {
    List<String> words = List.of("a b", "", "it's", "\"$x\"\\", "é\n");
    assertThat(Shell.split(Shell.join(words))).isEqualTo(words);
  }
}
