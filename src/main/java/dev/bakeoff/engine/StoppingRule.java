package dev.bakeoff.engine;

import dev.bakeoff.model.Ending;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * When a case has had enough rounds.
 *
 * @param budget the seconds for each contender; they are pooled within a case
 */
public record StoppingRule(
    int minRounds, int maxRounds, int firstLook, double budget, double margin) {
  public static final StoppingRule COMMANDS = new StoppingRule(10, Integer.MAX_VALUE, 33, 10, 0.02);
  public static final StoppingRule LOAD = new StoppingRule(6, Integer.MAX_VALUE, 6, 30, 0.05);
  public static final StoppingRule FORMATS = new StoppingRule(6, Integer.MAX_VALUE, 6, 50, 0.05);

  /** Empty while more rounds are due. {@code settled} is asked only at an early look. */
  Optional<Ending.Reason> check(int rounds, double spentEach, BooleanSupplier settled) {
    if (rounds >= maxRounds) {
      return Optional.of(Ending.Reason.RUNS);
    }
    if (rounds < minRounds) {
      return Optional.empty();
    }
    if (isLook(rounds) && settled.getAsBoolean()) {
      return Optional.of(Ending.Reason.SETTLED);
    }
    return spentEach >= budget ? Optional.of(Ending.Reason.BUDGET) : Optional.empty();
  }

  // Looking after every round would find a false difference about one time in three.
  private boolean isLook(int rounds) {
    return rounds % firstLook == 0 && Integer.bitCount(rounds / firstLook) == 1;
  }

  /** The most rounds that a case will have if each trial takes this long. */
  public double mostRounds(double secondsPerTrial) {
    return Math.min(
        maxRounds, Math.max(minRounds, Math.ceil(budget / Math.max(secondsPerTrial, 1e-6))));
  }
}
