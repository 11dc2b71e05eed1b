package dev.bakeoff.kind.format;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import java.io.File;
import java.nio.file.Path;

/**
 * Checks the figures in a worker's reply. One that cannot be true throws {@link BadInput}, so that
 * a mistake in a user's worker never wins a comparison.
 */
final class CodecMetrics {
  /** Less than one cycle of any processor. */
  private static final double SHORTEST_SECONDS = 1e-10;

  /**
   * How far a time may exceed the worker's whole run. The margin lets a worker replay recorded
   * times, while one that answers in nanoseconds instead of seconds is still caught.
   */
  private static final double SPARE_SECONDS = 60;

  private CodecMetrics() {}

  /** A figure that may be zero. */
  static double amount(Metric metric, double value) {
    if (value < 0) {
      throw impossible(metric, value, "which is negative");
    }
    return value;
  }

  /** A time. {@code worker} has the wall time of the process that measured it. */
  static double seconds(Metric metric, double value, Outcome worker) {
    if (amount(metric, value) < SHORTEST_SECONDS) {
      throw impossible(metric, value, "but all work takes time");
    }
    double lifetime = worker.values().getOrDefault(Metric.WALL_TIME, value);
    if (value > lifetime + SPARE_SECONDS) {
      throw impossible(
          metric,
          value,
          "but the worker ran for " + Amounts.format(lifetime, "s") + "; times are in seconds");
    }
    return value;
  }

  /** The size, which must agree with the bytes that the worker saved, if it saved any. */
  static double size(Metric metric, double value, Path encoded, long lengthPrefixBytes) {
    if (amount(metric, value) != Math.rint(value)) {
      throw impossible(metric, value, "which is not a whole number of bytes");
    }
    File saved = encoded.toFile();
    if (saved.exists() ? saved.length() != (long) value + lengthPrefixBytes : value == 0) {
      throw impossible(
          metric,
          value,
          "but it saved "
              + saved.length()
              + " B"
              + (lengthPrefixBytes > 0
                  ? ", of which the messages' lengths take " + lengthPrefixBytes
                  : ""));
    }
    return value;
  }

  private static BadInput impossible(Metric metric, double value, String why) {
    return new BadInput(metric.name() + " is " + Json.line(value) + ", " + why);
  }
}
