package dev.bakeoff.harness;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Lets Go's package "testing" time calls by the CPU's clock, when {@link #VARIABLES} are set. The
 * package has kept its clock in one small file since Go 1.23, and an overlay changes only that.
 */
final class GoClock {
  static final Map<String, String> VARIABLES = Map.of("BAKEOFF_CPU_CLOCK", "1");

  static final String TESTING = "src/testing";

  private static final String THEIRS = "testing_other.go";
  private static final String NOW = "time.Now()";
  private static final String SINCE = "time.Since(b.now)";

  private GoClock() {}

  /** Writes the overlay into a new folder. There is none if this Go keeps its clock elsewhere. */
  static Optional<Path> overlay(Path goRoot, Path folder) {
    try {
      Map<String, String> sources = sources(goRoot);
      return sources.isEmpty() ? Optional.empty() : Optional.of(write(goRoot, sources, folder));
    } catch (IOException e) {
      // The benchmarks still run, in whole trials by the usual clock.
      return Optional.empty();
    }
  }

  /** The files of "testing" that are changed or added, by their names. */
  static Map<String, String> sources(Path goRoot) throws IOException {
    String source = Files.readString(goRoot.resolve(TESTING).resolve(THEIRS));
    if (!source.contains(NOW) || !source.contains(SINCE)) {
      return Map.of();
    }
    return Map.of(
        THEIRS,
        source.replace(NOW, "bakeoffNow()").replace(SINCE, "bakeoffNow().Sub(b.now)"),
        "bakeoff_clock.go",
        Resources.text(GoClock.class, "cpu_clock.go"));
  }

  /** Writes an overlay that puts these sources into "testing", and returns its file. */
  static Path write(Path goRoot, Map<String, String> sources, Path folder) throws IOException {
    Files.createDirectories(folder);
    Map<String, String> files = new HashMap<>();
    for (Map.Entry<String, String> source : sources.entrySet()) {
      files.put(
          goRoot.resolve(TESTING).resolve(source.getKey()).toString(),
          Files.writeString(folder.resolve(source.getKey()), source.getValue()).toString());
    }
    return Files.writeString(folder.resolve("overlay.json"), Json.line(Map.of("Replace", files)));
  }
}
