package dev.bakeoff.engine;

import dev.bakeoff.journal.Recorder;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Run;
import dev.bakeoff.process.signals.Interruption;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Runs the cases of a study and records each trial.
 *
 * @param clock nanoseconds, for the budget
 * @param observer starts watching the machine, and gives what it saw when the case ends
 */
public record Engine(
    StoppingRule rule,
    Recorder recorder,
    Progress progress,
    Interruption interruption,
    LongSupplier clock,
    Supplier<Supplier<List<Caveat>>> observer) {
  /**
   * Runs what {@code earlier} has not finished. Ctrl-C ends the current case and skips the rest.
   */
  public void run(List<CaseRun> cases, Run earlier) {
    progress.studyStarted(earlier.study(), cases);
    for (int i = 0; i < cases.size() && !interruption.wasRequested(); i++) {
      if (!rule.isDone(earlier.cases().get(i), earlier.study())) {
        new CaseLoop(this, i, cases.get(i), earlier).run();
      }
    }
  }
}
