package dev.bakeoff.stats;

/**
 * A standard deviation that may rest on few values.
 *
 * @param typical that of others of its sort
 * @param others how many of those there are
 */
record Noise(double own, double freedom, double typical, int others) {
  /** What the others' word is worth, in degrees of freedom. */
  static final int BORROWED = 4;

  /** Whether chance gives a difference of this size less often than {@code alpha}. */
  boolean isExceededBy(double size, double alpha) {
    // No level that is shared over a history is this lenient, and a quantile is slow to compute.
    return Math.abs(size) > 2 * own && freedom >= 1 && Math.abs(size) > reach(alpha);
  }

  /**
   * Student's interval is very wide for a few values, since they may have agreed by luck. That fear
   * is smaller once the noise is taken to be no less than the others'.
   */
  double reach(double alpha) {
    double whole = Math.floor(freedom);
    double borrowed = Math.min(Math.min(BORROWED, others), 2 * whole);
    return Math.min(
        Sample.student(whole, alpha) * own,
        Sample.student(whole + borrowed, alpha) * Math.max(own, typical));
  }
}
