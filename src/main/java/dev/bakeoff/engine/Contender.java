package dev.bakeoff.engine;

import dev.bakeoff.model.Outcome;

/** One alternative, ready to be measured. */
public interface Contender {
  /**
   * Runs one trial. A failure is an outcome, not an exception.
   *
   * @param round counted from 1
   * @throws Interrupted on Ctrl-C, once nothing of the trial is left running
   */
  Outcome measure(int round);
}
