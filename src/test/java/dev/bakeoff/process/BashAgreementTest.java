package dev.bakeoff.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random lines mean to Bakeoff what they mean to the real bash, which gets them all at once. */
class BashAgreementTest {
  private static final String[] SCRAPS = {
    "a", "x", "n", "41", "é", "😀", " ", " ", "\t", "\n", "'", "'", "\"", "\"", "\\", "\\", "$",
    "$'", "`", "#", "~", "=", ":", "!", "*", "?", "[", "]", "{", "}", ",", "(", ")", "|", "&", ";",
    "<", ">"
  };

  private final Random random = new Random(1);
  @TempDir Path dir;

  private String anyOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String scraps(int most) {
    return Stream.generate(() -> anyOf(SCRAPS)).limit(random.nextInt(most + 1)).collect(joining());
  }

  private static List<String> many(int count, Supplier<String> line) {
    return Stream.generate(line).limit(count).toList();
  }

  /** What bash prints for each line. No program can be found, so only builtins run. */
  private List<String> outputs(List<String> lines, UnaryOperator<String> script) throws Exception {
    Path file =
        Files.writeString(
            dir.resolve("a"),
            lines.stream()
                .map(line -> Shell.join(List.of("eval", script.apply(line))) + "; printf '\\0'\n")
                .collect(joining()));
    ProcessBuilder builder =
        new ProcessBuilder(Shell.DEFAULT.get(0), file.toString())
            .directory(dir.toFile())
            .redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().put("PATH", dir.toString());
    builder.environment().put("LC_ALL", "C.UTF-8");
    Process bash = builder.start();
    bash.getOutputStream().close();
    String[] outputs = new String(bash.getInputStream().readAllBytes(), UTF_8).split("\0", -1);
    assertThat(bash.waitFor()).isZero();
    return List.of(outputs).subList(0, outputs.length - 1);
  }

  private void assertSameWords(List<String> lines) throws Exception {
    List<String> byBash = outputs(lines, line -> "printf '<%s>' " + line);
    for (int i = 0; i < lines.size(); i++) {
      assertThat(Shell.split(lines.get(i)).stream().collect(joining("><", "<", ">")))
          .as(lines.get(i))
          .isEqualTo(byBash.get(i));
    }
  }

  @Test
  void aLineThatNeedsNoShellHasTheWordsThatBashGivesIt() throws Exception {
    assertSameWords(
        Stream.generate(() -> "w " + scraps(10) + " w")
            .filter(line -> ShellLexer.tokens(line).stream().noneMatch(ShellToken::needsShell))
            .distinct()
            .limit(3000)
            .toList());
  }

  @Test
  void dollarQuotesSpellWhatTheyDoInBash() throws Exception {
    Supplier<String> escape =
        () ->
            anyOf(
                "\\n",
                "\\t",
                "\\e",
                "\\\\",
                "\\'",
                "\\\"",
                "\\?",
                "\\q",
                "\\x",
                "\\x41",
                "\\x7",
                "\\101",
                "\\7",
                "\\u00e9",
                "\\U0001F600",
                "\\xc3\\xa9",
                "\\cA",
                "é",
                "1",
                " ",
                "$x");
    assertSameWords(
        many(1000, () -> "$'" + String.join("", many(4, escape)) + "'").stream()
            .filter(line -> ShellLexer.words(line).get(0).isText())
            .toList());
  }

  @Test
  void joinedWordsReachBashAsTheyWere() throws Exception {
    List<String> words = many(1000, () -> scraps(6));
    assertThat(outputs(words, word -> Shell.join(List.of("printf", "%s", word)))).isEqualTo(words);
  }

  @Test
  void anyTextIsCutIntoTokensWithOnlyBlanksBetweenThem() {
    for (String line : many(5000, () -> scraps(14))) {
      int end = 0;
      for (ShellToken token : ShellLexer.tokens(line)) {
        assertThat(line.substring(end, token.start())).as(line).matches("([ \t]|\\\\\n)*");
        end = token.end();
      }
      assertThat(line.substring(end)).as(line).matches("([ \t]|\\\\\n)*");
    }
  }

  /** No stage prints into a pipe, so none gets the SIGPIPE in which the two rules differ. */
  @Test
  void anEditedLineFailsWhereBashsOwnPipefailDoes() throws Exception {
    List<String> lines = many(150, () -> "exec 3>&1; " + commands(2));
    List<String> edited =
        outputs(lines, line -> "(" + BashLine.failingWithAnyStage(line) + "\n); echo $?");
    List<String> byBash = outputs(lines, line -> "(set -o pipefail; " + line + "\n); echo $?");
    assertThat(byBash).noneMatch(output -> output.contains("line "));
    for (int i = 0; i < lines.size(); i++) {
      // The stages of a pipeline print in any order.
      assertThat(edited.get(i).lines().sorted().toList())
          .as(lines.get(i))
          .isEqualTo(byBash.get(i).lines().sorted().toList());
    }
  }

  private String commands(int depth) {
    String first = stage(depth) + anyOf(" | ", "|", " |\n", " | # it's\n") + stage(depth);
    String second = random.nextBoolean() ? "" : anyOf(" && ", " || ", "; ", "\n") + "echo $? >&3";
    return anyOf("", "", "! ") + first + second;
  }

  private String stage(int depth) {
    if (depth == 0 || random.nextBoolean()) {
      return anyOf(
          "true",
          "(exit 3)",
          "(exit 4) 2>&1",
          "echo 'a | b' \"c)\" \\; done ${none:-d|e} $((1 | 2)) >&3",
          "[[ a =~ (a|b) ]]",
          "((0 | 0))");
    }
    return anyOf(
            "{ @; }",
            "( @ )",
            "if @; then echo yes >&3; else (exit 5); fi",
            "for i in 1; do @; done",
            "case a in b | a) @;; esac",
            "x=$( @ )",
            "x=\"$( @ )\"",
            "{ f() { @; }; f; }",
            "{ : <<'E'\nit's | (\nE\n@\n}")
        .replace("@", commands(depth - 1));
  }
}
