package dev.bakeoff.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The edited lines are run by bash itself. In the tables, ¶ stands for a line break. */
class BashLineTest {
  private static String exitCodeAndOutput(List<String> words) throws Exception {
    Process bash = new ProcessBuilder(words).redirectErrorStream(true).start();
    bash.getOutputStream().close();
    String output = new String(bash.getInputStream().readAllBytes(), UTF_8);
    return (bash.waitFor() + " " + output).strip().replace('\n', ' ');
  }

  private static String run(String line) throws Exception {
    return exitCodeAndOutput(Shell.through(Shell.DEFAULT, line.replace('¶', '\n')));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '%',
      textBlock =
          """
          yes | head -1                                          => 0 y
          seq 1000000 | head -1 && echo next                     => 0 1 next
          seq 1000000 | cat | grep -q 1 || echo absent           => 0
          if ! yes | grep -q y; then echo no; else echo yes; fi  => 0 yes
          set -e; yes | head -1¶echo next                        => 0 y next
          x=$(yes | head -1) && y=`yes | head -1` && echo $x$y   => 0 yy
          (exit 3) | wc -c                                       => 3 0
          (exit 3) | yes | head -1                               => 3 y
          (exit 3) | (exit 4) | cat                              => 4
          (exit 3) |& cat && echo next                           => 3
          (exit 3) | cat || echo handled                         => 0 handled
          (exit 3) | # why¶cat # so                              => 3
          true | (exit 141)                                      => 141
          { (exit 3) | cat; } | cat                              => 3
          x="$( (exit 3) | cat)"                                 => 3
          f() { (exit 3) | cat; }; f                             => 3
          function f { (exit 3) | cat; }; f                      => 3
          for i in 1 2; do (exit $i) | cat; done                 => 2
          (exit 3) | while read -r x; do :; done >/dev/null      => 3
          case b in a | b) (exit 3) | cat ;; esac                => 3
          [[ a =~ a|b ]] && ((1 | 2)) && (exit 3) | cat          => 3
          cat <<'E' | (cat; exit 3) | cat¶it's a | b¶E           => 3 it's a | b
          (exit 3) | cat; echo ${PIPESTATUS[@]}                  => 0 3 0
          set +o pipefail; (exit 3) | cat                        => 0
          """)
  void aStageThatFailsFailsItsPipelineUnlessSigpipeEndedIt(String line, String expected)
      throws Exception {
    assertThat(run(line)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo 'a | b' \"c | d\" e\\|f $'g\\' | h' ${none:-i|j} $((1 | 2)) | cat",
        "a=(1 2); echo done fi } ${#a[@]} x#y 2>&1 | cat >|/dev/stderr",
        "set -- a; for i do echo $i | cat; done; for ((i = 0; i < 1; i++)) do echo $i | cat; done",
        "cat <<<'a | b' | cat - <(echo c | cat) \\¶ | cat",
        "TIMEFORMAT=timed; time echo a | cat",
        "true | sh -c 'exit 7' & wait $!",
        "echo 'a | b",
        "echo a |",
        "true | echo a\\",
        "| cat",
        "if true; then echo a | cat"
      })
  void anyOtherLineMeansWhatItDid(String line) throws Exception {
    String bash = Shell.DEFAULT.get(0);
    assertThat(run(line))
        .isEqualTo(exitCodeAndOutput(List.of(bash, "-c", line.replace('¶', '\n'))));
  }

  @Test
  void onlyBashGetsAnEditedLine() {
    assertThat(Shell.through(List.of("sh"), "a | b")).containsExactly("sh", "-c", "a | b");
    assertThat(Shell.through(List.of("bash", "-e"), "a | b").get(3)).contains("PIPESTATUS");
  }

  @Test
  void onlyOutputThatGoesToNullIsSentToZero() {
    String kept = " </dev/null /dev/null '>/dev/null' >'/dev/null' >/dev/nullable";
    assertThat(BashLine.discardingToZero("a >/dev/null 2>&1; (b &>> /dev/null); c" + kept))
        .isEqualTo("a >/dev/zero 2>&1; (b &>> /dev/zero); c" + kept);
    assertThat(BashLine.discardingToZero("a >&/dev/null; x=$(b >|/dev/null)"))
        .isEqualTo("a >&/dev/zero; x=$(b >|/dev/zero)");
  }
}
