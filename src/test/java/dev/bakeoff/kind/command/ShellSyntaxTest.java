package dev.bakeoff.kind.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShellSyntaxTest {
  @TempDir Path dir;

  @BeforeEach
  void makeAFileForPatternsToMatch() throws IOException {
    Files.createFile(dir.resolve("a.txt"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '%',
      value = {
        "seq 9 | wc => |",
        "seq 9 >out => >",
        "seq 9 2>&1 => >&",
        "echo a && echo b => &&",
        "echo a; echo b => ;",
        "echo *.txt => *.txt",
        "wc ./[ab].txt => ./[ab].txt",
        "echo $HOME => $HOME",
        "echo \"in ${HOME}\" => ${HOME}",
        "echo $(date) => $(",
        "ls ~/src => ~",
        "touch f{1,2} => {1,2}",
        "curl http://host/a|wc => |"
      })
  void theseNeedAShell(String line, String syntax) {
    assertThat(ShellSyntax.find(line, dir)).contains(syntax);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "grep -E 'a|b$' \"c;d\" e\\*",
        "find . -name '*.c' -exec wc {} \\;",
        "sh -c \"echo $HOME | wc\"",
        "awk \"{print $1}\" file",
        "curl http://[::1]/?a=1&b=2",
        "git diff HEAD~1 --stat=80",
        "grep a.*b file",
        "jq .[0] file",
        "grep end$ file"
      })
  void theseDoNot(String line) {
    assertThat(ShellSyntax.find(line, dir)).isEmpty();
  }
}
