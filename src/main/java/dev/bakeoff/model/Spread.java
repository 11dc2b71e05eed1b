package dev.bakeoff.model;

/**
 * What another tool says of the samples behind a mean, where its file does not hold them. What the
 * file does not give is NaN.
 */
public record Spread(double median, double stddev, double min, double max, double count) {
  /** The same spread in another unit. */
  public Spread times(double factor) {
    return new Spread(median * factor, stddev * factor, min * factor, max * factor, count);
  }
}
