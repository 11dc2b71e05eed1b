package dev.bakeoff.stats;

/** Bounds on an estimate. */
public record Interval(double low, double high) {
  public boolean contains(double value) {
    return low <= value && value <= high;
  }
}
