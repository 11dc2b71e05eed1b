package dev.bakeoff.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class CaveatCodeTest {
  @Test
  void theManualExplainsEveryCodeAndNoOther() throws IOException {
    assertThat(codesBetween("## Caveats", "## When not"))
        .containsExactlyInAnyOrderElementsOf(
            Arrays.stream(CaveatCode.values()).map(CaveatCode::word).toList());
  }

  @Test
  void theManualSaysWhichMakeAContenderInvalid() throws IOException {
    assertThat(codesBetween("### Invalid measurements", "### Caveats that hold"))
        .containsExactlyInAnyOrderElementsOf(
            Arrays.stream(CaveatCode.values())
                .filter(code -> code.effect() == CaveatCode.Effect.INVALID)
                .map(CaveatCode::word)
                .toList());
  }

  private static List<String> codesBetween(String from, String to) throws IOException {
    String manual = Files.readString(Path.of("docs/statistics.md"));
    return manual
        .substring(manual.indexOf(from), manual.indexOf(to))
        .lines()
        .filter(line -> line.startsWith("| `"))
        .flatMap(line -> Arrays.stream(line.split("\\|", -1)[1].replace("`", "").split(",")))
        .map(String::strip)
        .toList();
  }
}
