package dev.bakeoff.trial;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.text.Excerpts;
import dev.bakeoff.trial.SameOutput.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SameOutputTest {
  @TempDir Path dir;

  private String compare(Mode mode, String expected, String actual) throws IOException {
    SameOutput same = new SameOutput(dir.resolve("reference"));
    assertThat(same.check("a", Files.writeString(dir.resolve("a"), expected), mode)).isEmpty();
    return same.check("b", Files.writeString(dir.resolve("b"), actual), mode).orElse("same");
  }

  @Test
  void whatATerminalHidesIsNamed() throws IOException {
    assertThat(compare(Mode.EXACT, "x\nok", "x\nok\n"))
        .contains("line 2, byte 3", "a line break in place of the end");
    assertThat(compare(Mode.EXACT, "ok\n", "ok\r\n"))
        .contains("a carriage return in place of a line break");
    assertThat(compare(Mode.EXACT, "a b", "a\u00a0b")).contains("U+00A0 in place of a space");
    assertThat(compare(Mode.EXACT, "caf\u00e9", "cafe\u0301")).contains("'e' in place of U+00E9");
    assertThat(Excerpts.difference("\u00e9".getBytes(ISO_8859_1), "\u00e8".getBytes(ISO_8859_1)))
        .contains("expected: \\xe9", "got: \\xe8");
  }

  @Test
  void longLinesInAnyOrderAreShownWhereTheyDiffer() throws IOException {
    String start = "x".repeat(500);
    assertThat(compare(Mode.SORTED, "a\n" + start + "one\n", start + "two\na\n"))
        .contains("xone\n", "xtwo");
    assertThat(compare(Mode.SORTED, "a\nb\nc\n", "c\na\n")).endsWith("missing: b");
  }

  @Test
  void theTwoLinesOfADifferenceAreNeverEqual() {
    Random random = new Random(1);
    byte[] alphabet = "a \n\r\u00e9\u20ac\ud83d\ude00".getBytes(UTF_8);
    for (int i = 0; i < 20_000; i++) {
      byte[] one = new byte[1 + random.nextInt(80)];
      for (int at = 0; at < one.length; at++) {
        one[at] = alphabet[random.nextInt(alphabet.length)];
      }
      byte[] other = one.clone();
      other[random.nextInt(one.length)] ^= (byte) (1 << random.nextInt(8));
      List<String> lines = Excerpts.difference("", one, "", other).lines().toList();
      assertThat(lines.get(0)).isNotEqualTo(lines.get(1));
    }
  }

  @Test
  void jsonIsComparedByValue() throws IOException {
    assertThat(compare(Mode.JSON, "{\"a\":100,\"b\":[]}\n2", "{\"b\": [], \"a\": 1e2} 2.0\n"))
        .isEqualTo("same");
    assertThat(compare(Mode.JSON, "[1,2]", "[2,1]")).contains("at /0");
    assertThat(compare(Mode.JSON, "[1]", "1")).contains("at the top");
    assertThat(compare(Mode.JSON, "{\"a\":null}", "{}"))
        .contains("expected: null", "got: (nothing)");
    assertThat(compare(Mode.JSON, "1\n2", "1")).contains("in value 2");
    assertThat(compare(Mode.JSON, "null", "null null")).contains("in value 2");
    assertThat(compare(Mode.JSON, "9007199254740993", "9007199254740992.0")).contains("differs");
    assertThat(compare(Mode.JSON, "{}", "{} oops")).startsWith("its output is not JSON");
  }

  @Test
  void anOutputThatIsNotJsonIsNoModel() throws IOException {
    SameOutput same = new SameOutput(dir.resolve("reference"));
    assertThat(same.check("a", Files.writeString(dir.resolve("a"), ""), Mode.JSON))
        .contains("its output is not JSON: it is empty");
    assertThat(same.check("b", Files.writeString(dir.resolve("b"), "1"), Mode.JSON)).isEmpty();
  }
}
