package dev.bakeoff.format;

import dev.bakeoff.io.Node;
import dev.bakeoff.model.Metric;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import java.io.File;
import java.nio.file.Path;

/** Reads the figures in a worker's reply. One that cannot be true throws {@link BadInput}. */
record Figures(Workers.Reply reply) {
  /** Less than one cycle of any processor. */
  private static final double SHORTEST_SECONDS = 1e-10;

  /**
   * How far a time may exceed the worker's whole run. A stand-in worker can still replay recorded
   * times, while one that answers in nanoseconds is caught.
   */
  private static final double SPARE_SECONDS = 60;

  boolean has(Metric metric) {
    return reply.json().get(metric.name()).isPresent();
  }

  /** A figure that may be zero. */
  double amount(Metric metric) {
    double value = reply.json().get(metric.name()).number();
    if (value < 0) {
      throw impossible(metric, "which is negative");
    }
    return value;
  }

  double seconds(Metric metric) {
    double value = amount(metric);
    if (value < SHORTEST_SECONDS) {
      throw impossible(metric, "but all work takes time");
    }
    double lifetime = reply.outcome().values().getOrDefault(Metric.WALL_TIME, value);
    if (value > lifetime + SPARE_SECONDS) {
      throw impossible(
          metric,
          "but the worker ran for " + Amounts.format(lifetime, "s") + "; times are in seconds");
    }
    return value;
  }

  /** The size, which must agree with the bytes that the worker saved, if it saved any. */
  double size(Metric metric, Path encoded, long lengthPrefixBytes) {
    double size = amount(metric);
    if (size != Math.rint(size)) {
      throw impossible(metric, "which is not a whole number of bytes");
    }
    File saved = encoded.toFile();
    if (saved.exists() ? saved.length() != (long) size + lengthPrefixBytes : size == 0) {
      throw impossible(
          metric,
          "but it saved "
              + saved.length()
              + " B"
              + (lengthPrefixBytes > 0
                  ? ", of which the messages' lengths take " + lengthPrefixBytes
                  : ""));
    }
    return size;
  }

  private BadInput impossible(Metric metric, String why) {
    Node figure = reply.json().get(metric.name());
    return new BadInput(metric.name() + " is " + figure.value() + ", " + why);
  }
}
