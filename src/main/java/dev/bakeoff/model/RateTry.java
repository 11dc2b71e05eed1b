package dev.bakeoff.model;

import java.util.List;

/** One rate that a search for the highest tried, with the latencies in seconds that it gave. */
public record RateTry(
    double rate, double median, double p99, double errorRate, boolean held, List<Limit> limits) {
  /** The most seconds that {@code --slo} allows a latency, and how many it took at this rate. */
  public record Limit(String metric, double allowed, double measured) {}
}
