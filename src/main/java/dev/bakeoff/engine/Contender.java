package dev.bakeoff.engine;

import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.signals.Interrupted;

/** One alternative, ready to be measured. */
public interface Contender {
  /**
   * Runs one trial. A failure is an outcome, not an exception.
   *
   * @param round counted from 1
   * @param turns {@link Turns#WHOLE} unless the case's {@link SlicePolicy} has allowed slices
   * @throws Interrupted on Ctrl-C, once nothing of the trial is left running
   */
  Outcome measure(int round, Turns turns);
}
