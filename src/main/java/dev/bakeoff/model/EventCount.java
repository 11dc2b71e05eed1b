package dev.bakeoff.model;

/**
 * How many events the right streams of one request had.
 *
 * @param step the request's place among the measured steps
 * @param squares the sum of the square of each stream's events, which gives their spread
 */
public record EventCount(int step, long streams, long events, double squares) {
  public EventCount plus(EventCount other) {
    return new EventCount(
        step, streams + other.streams, events + other.events, squares + other.squares);
  }

  /** The events of an average stream. */
  public double mean() {
    return (double) events / (double) streams;
  }

  public double variance() {
    return Math.max(0, squares / (double) streams - mean() * mean());
  }
}
