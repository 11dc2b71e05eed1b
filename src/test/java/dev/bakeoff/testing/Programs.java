package dev.bakeoff.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bakeoff.process.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Outside programs. A test that lacks one skips with its name, or fails where CI requires it. */
public final class Programs {
  /** Debian's Python, which sees Debian's packages. */
  public static final String PYTHON = "/usr/bin/python3";

  private Programs() {}

  public static String require(String name) {
    String path =
        System.getenv("PATH")
            + ":/usr/sbin:/usr/lib/postgresql/15/bin:/usr/lib/postgresql/16/bin:/usr/lib/postgresql/17/bin";
    Optional<Path> found = Shell.find(name, Path.of(""), Map.of("PATH", path));
    need(found.isPresent(), name);
    return found.get().toString();
  }

  public static void requirePython(String... modules) throws Exception {
    require(PYTHON);
    for (String module : modules) {
      need(
          new ProcessBuilder(PYTHON, "-c", "import " + module).start().waitFor() == 0,
          "the Python module " + module);
    }
  }

  public static void need(boolean present, String name) {
    if (Boolean.getBoolean("requirePrograms")) {
      assertThat(present).as(name + " is installed").isTrue();
    }
    assumeTrue(present, name + " is not installed");
  }

  /** Others' data, which the repository does not hold. */
  public static Path publicData(String name) {
    Path path = Path.of("../shared/data/public", name).toAbsolutePath().normalize();
    need(Files.exists(path), "the public data set " + name);
    return path;
  }
}
