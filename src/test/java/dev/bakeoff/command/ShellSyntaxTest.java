package dev.bakeoff.command;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShellSyntaxTest {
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
        "echo *.txt => *",
        "echo $HOME => $HOME",
        "echo \"in ${HOME}\" => ${HOME}",
        "echo $(date) => $(",
        "ls ~/src => ~",
        "touch f{1,2} => {1,2}",
        "curl http://host/a|wc => |"
      })
  void theseNeedAShell(String line, String syntax) {
    assertThat(ShellSyntax.forAnyShell(line)).contains(syntax);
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
        "grep end$ file"
      })
  void theseDoNot(String line) {
    assertThat(ShellSyntax.forAnyShell(line)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '%',
      value = {
        "make &> log => &>",
        "for i in {1..1000}; do :; done => {1..1000}",
        "rm -f a.{o,d} => {o,d}",
        "[[ -f a ]] && work; true => [[",
        "if [ a == b ]; then work; fi => [ a ==",
        "true; ((n++)) => ((",
        "sort -t $'\\t' file => $'",
        "head -c \"$RANDOM\" file => $RANDOM",
        "source env.sh; work => source",
        "echo -e 'a\\nb' | wc => echo -e",
        "diff <(a) <(b) => <("
      })
  void theseNeedBash(String line, String syntax) {
    assertThat(ShellSyntax.forBashOnly(line)).contains(syntax);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "make >log 2>&1 & wait",
        "echo $((1 + 2)) $(((1 + 2) * 3)) ${A:-a,b} ${B%.c}",
        "{ a; b; } | awk '{print $1,$2}'",
        "bash -c 'echo {1..3} &> /dev/null'",
        "bash -c \"echo $RANDOM\"",
        "tr -d [[:space:]] <source | grep -e let",
        "cat <<END\n{1,2}\nEND",
        "work # not &> this"
      })
  void theseArePlainShell(String line) {
    assertThat(ShellSyntax.forBashOnly(line)).isEmpty();
  }
}
