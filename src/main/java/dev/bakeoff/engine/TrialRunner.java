package dev.bakeoff.engine;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Trial;
import dev.bakeoff.process.scratch.Scratch;
import dev.bakeoff.process.signals.Interruption;
import java.util.function.LongSupplier;

/**
 * Runs one trial of any kind, and sees to it that the result is about the contender and not about
 * Bakeoff's own troubles.
 *
 * @param clock nanoseconds, for the budget
 */
record TrialRunner(Interruption interruption, Progress progress, LongSupplier clock) {
  static final int MOST_REPEATS = 3;

  /**
   * A trial during which Bakeoff was paused is done again, even if it failed, since the pause may
   * have used up a timeout. Only the last attempt is charged to the budget.
   */
  Trial run(Contender contender, String name, int round) {
    for (int repeats = 0; ; repeats++) {
      interruption.check();
      int pausesBefore = interruption.pauses().count();
      long start = clock.getAsLong();
      Outcome outcome = contender.measure(round);
      double seconds = (clock.getAsLong() - start) / 1e9;
      if (interruption.pauses().count() == pausesBefore) {
        return new Trial(round, name, seconds, outcome);
      }
      if (repeats == MOST_REPEATS) {
        return new Trial(round, name, seconds, outcome.withCaveat(paused(round)));
      }
      progress.notice(
          "Bakeoff was stopped, or the machine slept, during a trial of "
              + name
              + ", so that trial is done again.");
    }
  }

  /** Ends the run before a failure is recorded, if a full disk of Bakeoff's may be its cause. */
  static void requireFairFailure(Outcome outcome) {
    if (!outcome.ok()) {
      Scratch.requireRoom();
    }
  }

  private static Caveat paused(int round) {
    return CaveatCode.PAUSED.general(
        "Bakeoff was stopped, or the machine slept, in each of "
            + (MOST_REPEATS + 1)
            + " attempts at round "
            + round
            + ", so that trial includes a pause. Run it again where nothing suspends Bakeoff.");
  }
}
