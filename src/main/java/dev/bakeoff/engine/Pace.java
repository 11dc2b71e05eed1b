package dev.bakeoff.engine;

import java.util.OptionalDouble;

/** How long the latest trials of a case took by the wall clock, for forecasts. */
final class Pace {
  private final Engine engine;
  private OptionalDouble secondsPerTrial = OptionalDouble.empty();
  private double stretch = 1;
  private boolean buildsRecur;

  Pace(Engine engine) {
    this.engine = engine;
  }

  /** The builds of a visit's first round are done once, so they tell nothing of later rounds. */
  void visitStarted() {
    buildsRecur = false;
  }

  /** Runs some trials, and notes how long they took. */
  void time(int trials, Runnable work) {
    double wallBefore = engine.timeLimit().spent();
    long chargedBefore = engine.clock().getAsLong();
    work.run();
    double charged = (engine.clock().getAsLong() - chargedBefore) / 1e9;
    double seconds = buildsRecur ? engine.timeLimit().spent() - wallBefore : charged;
    secondsPerTrial = OptionalDouble.of(seconds / trials);
    stretch = charged > 0 ? seconds / charged : 1;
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
