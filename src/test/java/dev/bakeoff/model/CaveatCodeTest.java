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
    String manual = Files.readString(Path.of("docs/statistics.md"));
    List<String> explained =
        manual
            .substring(manual.indexOf("## Caveats"))
            .lines()
            .filter(line -> line.startsWith("| `"))
            .flatMap(line -> Arrays.stream(line.split("\\|", -1)[1].replace("`", "").split(",")))
            .map(String::strip)
            .toList();
    assertThat(explained)
        .containsExactlyInAnyOrderElementsOf(
            Arrays.stream(CaveatCode.values()).map(CaveatCode::word).toList());
  }
}
