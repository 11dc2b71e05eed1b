package dev.bakeoff.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PytestHarnessTest {
  @TempDir Path dir;

  private String environment(String name) throws IOException {
    Path python = Files.createDirectories(dir.resolve(name + "/bin")).resolve("python");
    assertThat(Files.createFile(python).toFile().setExecutable(true)).isTrue();
    return python.toString();
  }

  private String usual(Map<String, String> variables) {
    return PytestHarness.python(Optional.empty(), dir, variables);
  }

  @Test
  void anActivatedEnvironmentBeatsTheProjectsWhichBeatsThePath() throws IOException {
    assertThat(usual(Map.of())).isEqualTo("python3");
    String own = environment(".venv");
    String other = environment("other");
    String folder = dir.resolve("other").toString();

    assertThat(usual(Map.of())).isEqualTo(own);
    assertThat(usual(Map.of("VIRTUAL_ENV", folder))).isEqualTo(other);
    assertThat(usual(Map.of("CONDA_PREFIX", folder, "CONDA_DEFAULT_ENV", "x"))).isEqualTo(other);
    assertThat(usual(Map.of("CONDA_PREFIX", folder, "CONDA_DEFAULT_ENV", "base"))).isEqualTo(own);
  }

  @Test
  void theUserMayNameAProgramOrAnEnvironment() throws IOException {
    environment(".venv");
    String other = environment("other");

    assertThat(PytestHarness.python(Optional.of("other"), dir, Map.of())).isEqualTo(other);
    assertThat(PytestHarness.python(Optional.of("pypy3"), dir, Map.of())).isEqualTo("pypy3");
  }
}
