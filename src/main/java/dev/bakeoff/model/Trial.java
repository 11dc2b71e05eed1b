package dev.bakeoff.model;

/**
 * One measurement of one contender.
 *
 * @param round counted from 1
 * @param elapsed the seconds that it took from the budget, hooks included
 */
public record Trial(int round, String contender, double elapsed, Outcome outcome) {
  public Trial with(Outcome other) {
    return new Trial(round, contender, elapsed, other);
  }
}
