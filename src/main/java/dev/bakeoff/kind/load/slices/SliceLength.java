package dev.bakeoff.kind.load.slices;

import dev.bakeoff.kind.load.generator.Generator;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** The length of a slice, which the trials of a round share. The slowest of them sets it. */
public final class SliceLength {
  private static final double SHORTEST_SECONDS = 0.02;

  /** A slice starts with an idle server and ends by draining it, which must be a small part. */
  private static final int LATENCIES = 20;

  private final Map<Generator, Double> latencies = new HashMap<>();

  static double secondsFor(double meanLatency) {
    return Math.max(SHORTEST_SECONDS, LATENCIES * meanLatency);
  }

  /** Notes a trial's mean latency so far, in seconds. */
  void note(Generator trial, double meanLatency) {
    latencies.put(trial, meanLatency);
  }

  void forget(Generator trial) {
    latencies.remove(trial);
  }

  Duration get() {
    double slowest = 0;
    for (double latency : latencies.values()) {
      slowest = Math.max(slowest, latency);
    }
    return Duration.ofNanos((long) (secondsFor(slowest) * 1e9));
  }
}
