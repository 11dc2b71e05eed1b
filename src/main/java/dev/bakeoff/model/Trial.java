package dev.bakeoff.model;

/**
 * One measurement of one contender.
 *
 * @param round counted from 1
 * @param contender its id, which is its place in the case's header, from 0. Unlike its name, that
 *     is the same before and after masking
 * @param elapsed the seconds that it took from the budget, with its hooks but without any build
 */
public record Trial(int round, int contender, double elapsed, Outcome outcome) {
  public Trial with(Outcome other) {
    return new Trial(round, contender, elapsed, other);
  }
}
