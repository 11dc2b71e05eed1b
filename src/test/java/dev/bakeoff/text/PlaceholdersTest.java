package dev.bakeoff.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class PlaceholdersTest {
  @Test
  void otherBracesAndShellVariablesAreLeftAlone() {
    assertThat(
            Placeholders.fill(
                "server { listen {port}; root ${dir}{dir}; {other} {n} }",
                Map.of("port", "80", "dir", "/$1", "n", "{port}")))
        .isEqualTo("server { listen 80; root ${dir}/$1; {other} {port} }");
  }
}
