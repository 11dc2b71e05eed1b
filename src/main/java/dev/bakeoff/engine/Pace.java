package dev.bakeoff.engine;

import dev.bakeoff.model.Trial;
import java.util.OptionalDouble;

/** How long the latest trials of a case took by the wall clock, for forecasts. */
final class Pace {
  private final TimeLimit limit;
  private final CaseTotals totals;
  private OptionalDouble secondsPerTrial = OptionalDouble.empty();
  private double stretch = 1;
  private boolean buildsRecur;

  Pace(TimeLimit limit, CaseTotals totals) {
    this.limit = limit;
    this.totals = totals;
  }

  /** A visit's first round has builds and checks around its trials, which later rounds do not. */
  void visitStarted() {
    buildsRecur = false;
  }

  /**
   * Runs some trials, and notes how long they took. One that failed, perhaps after a long timeout,
   * will not run again, so it is left out.
   */
  void time(Runnable work) {
    double start = limit.spent();
    int before = totals.trials().size();
    work.run();
    double wall = limit.spent() - start;
    double charged = 0;
    int count = 0;
    for (Trial trial : totals.trials().subList(before, totals.trials().size())) {
      if (trial.outcome().ok()) {
        charged += trial.elapsed();
        count++;
      } else {
        wall -= trial.elapsed();
      }
    }
    if (count > 0) {
      double seconds = buildsRecur ? wall : charged;
      secondsPerTrial = OptionalDouble.of(seconds / count);
      stretch = charged > 0 ? seconds / charged : 1;
    }
    buildsRecur = true;
  }

  OptionalDouble secondsPerTrial() {
    return secondsPerTrial;
  }

  /** A position by the budget, with the time added that setups take at each switch. */
  Progress.Position withBuilds(Progress.Position charged) {
    return new Progress.Position(
        charged.caseIndex(),
        charged.rounds(),
        charged.secondsSpent() * stretch,
        charged.secondsLeft() * stretch);
  }
}
