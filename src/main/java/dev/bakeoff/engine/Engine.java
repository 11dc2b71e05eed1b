package dev.bakeoff.engine;

import dev.bakeoff.journal.Recorder;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Run;
import dev.bakeoff.process.signals.Interruption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Runs the cases of a study and records each trial.
 *
 * @param clock nanoseconds, for the budget. It stands still during builds
 * @param observer starts watching the machine, and gives what it saw when a case ends or pauses
 */
public record Engine(
    StoppingRule rule,
    Recorder recorder,
    Progress progress,
    Interruption interruption,
    LongSupplier clock,
    TimeLimit timeLimit,
    Supplier<Supplier<List<Caveat>>> observer) {
  /** Runs what {@code earlier} has not finished. Ctrl-C ends the cases that have begun. */
  public void run(List<CaseRun> cases, Run earlier) {
    run(cases, earlier, false);
  }

  /** Like {@link #run}, under larger limits than the run began with. Finished cases go on too. */
  public void extend(List<CaseRun> cases, Run earlier) {
    if (earlier.cases().stream().noneMatch(record -> isDue(record, earlier, true))) {
      progress.notice(
          "There is nothing to add: every case is settled, or has reached these limits.");
    }
    run(cases, earlier, true);
  }

  private void run(List<CaseRun> cases, Run earlier, boolean extending) {
    progress.studyStarted(earlier.study(), cases, timeLimit);
    List<CaseLoop> due = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      CaseRecord record = earlier.cases().get(i);
      if (isDue(record, earlier, extending)) {
        // A study that was cut short gave no answer yet, so finishing it is not a second look.
        boolean seen = !record.trials().isEmpty() && !record.endedBy(Ending.Reason.CUT_SHORT);
        due.add(new CaseLoop(this, i, cases.get(i), earlier, extending && seen));
      }
    }
    new Scheduler(this, due).run();
  }

  private boolean isDue(CaseRecord record, Run earlier, boolean extending) {
    return !rule.isDone(record, earlier.study()) || (extending && rule.wantsMore(record));
  }
}
