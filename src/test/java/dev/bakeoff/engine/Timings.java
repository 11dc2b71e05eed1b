package dev.bakeoff.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The recorded timings that the replays run on. */
final class Timings {
  private Timings() {}

  /** The seconds of each run of one unchanged command, in their order. */
  static double[] recorded(String name) throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/timings", name + ".txt")).stream()
        .mapToDouble(line -> Double.parseDouble(line) / 1e6)
        .toArray();
  }
}
