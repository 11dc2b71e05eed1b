package dev.bakeoff.harness;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Lets Go's package "testing" time calls by the CPU's clock, when {@link #VARIABLES} are set. The
 * package has kept its clock in one small file since Go 1.23, and an overlay changes only that.
 */
final class GoClock {
  static final Map<String, String> VARIABLES = Map.of("BAKEOFF_CPU_CLOCK", "1");

  private static final String NOW = "time.Now()";
  private static final String SINCE = "time.Since(b.now)";

  private GoClock() {}

  /** Writes the overlay into a new folder. There is none if this Go keeps its clock elsewhere. */
  static Optional<Path> overlay(Path goRoot, Path folder) {
    Path theirs = goRoot.resolve("src/testing/testing_other.go");
    try {
      String source = Files.readString(theirs);
      if (!source.contains(NOW) || !source.contains(SINCE)) {
        return Optional.empty();
      }
      Files.createDirectories(folder);
      String changed =
          source.replace(NOW, "bakeoffNow()").replace(SINCE, "bakeoffNow().Sub(b.now)");
      String ours = Resources.text(GoClock.class, "cpu_clock.go");
      Map<String, String> files =
          Map.of(
              theirs.toString(),
              Files.writeString(folder.resolve("changed.go"), changed).toString(),
              theirs.resolveSibling("bakeoff_clock.go").toString(),
              Files.writeString(folder.resolve("ours.go"), ours).toString());
      return Optional.of(
          Files.writeString(folder.resolve("overlay.json"), Json.line(Map.of("Replace", files))));
    } catch (IOException e) {
      // The benchmarks still run, in whole trials by the usual clock.
      return Optional.empty();
    }
  }
}
