package dev.bakeoff.kind.load;

import java.util.OptionalDouble;

/**
 * Finds the highest rate that holds: it steps away from a guess until it has a rate on each side,
 * and then halves the gap.
 */
final class RateSearch {
  /** The search ends once a rate that broke is within this factor of one that held. */
  private static final double CLOSE_ENOUGH = 1.03;

  private static final double LARGEST_STEP = 4;
  private static final int MOST_TRIES = 16;

  private final double lowest;
  private double rate;
  private double step;
  private double held;
  private double broke = Double.POSITIVE_INFINITY;
  private int tries;

  /** {@code firstStep} is a factor above 1, and no rate below {@code lowest} is tried. */
  RateSearch(double guess, double firstStep, double lowest) {
    this.rate = Math.max(lowest, guess);
    this.step = firstStep;
    this.lowest = lowest;
  }

  /** Empty once the search is over. */
  OptionalDouble next() {
    boolean over = tries == MOST_TRIES || broke <= lowest || broke <= CLOSE_ENOUGH * held;
    return over ? OptionalDouble.empty() : OptionalDouble.of(rate);
  }

  /** Takes how the rate that {@link #next} gave has fared. */
  void tried(boolean holds) {
    tries++;
    held = holds ? rate : held;
    broke = holds ? broke : rate;
    if (held > 0 && Double.isFinite(broke)) {
      rate = Math.sqrt(held * broke);
    } else {
      rate = holds ? rate * step : Math.max(lowest, rate / step);
      step = Math.min(LARGEST_STEP, step * step);
    }
  }

  /** It is 0 if none held. */
  double highestHeld() {
    return held;
  }
}
