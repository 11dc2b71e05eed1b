package dev.bakeoff.stats;

/**
 * A change in a series that is beyond its noise, by the places of the series' values.
 *
 * @param before the last value that surely has the old level
 * @param at the likeliest first value of the new level
 * @param after the first value that surely has the new level
 * @param was the old level
 * @param size the new level minus the old
 * @param reach how far the size's 95% interval reaches on each side
 */
public record Move(
    int before, int at, int after, double was, double size, double reach, Shape shape) {
  /** How the series got from the one level to the other. */
  public enum Shape {
    STEP,
    /** A step of which one side has only one run. */
    LONE_STEP,
    DRIFT
  }
}
