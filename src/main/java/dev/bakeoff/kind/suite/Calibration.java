package dev.bakeoff.kind.suite;

import dev.bakeoff.harness.Attempt.Length;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.worker.CallMetrics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the sharpest trials of one benchmark whose level agrees, for every contender, with a long
 * run such as the harness would make by itself. Short trials on one CPU are the sharpest. But they
 * may miss rare work, such as a collection, and they cannot show work that is done in parallel.
 */
final class Calibration {
  /** The factor by which a trial may differ from the long run. */
  private static final double TOLERANCE = 1.1;

  /** A long run that used more CPUs than this works in parallel. */
  private static final double PARALLEL = 1.3;

  private static final int GROWTH = 4;

  /** The machine's speed swings, so one disagreement is not enough. */
  private static final int CHANCES = 2;

  private final List<Reference> references = new ArrayList<>();
  private final double longSeconds;
  private final boolean mayPin;

  /** The seconds of a call. Its cost may depend on the count, so all get that of the slowest. */
  private final double slowest;

  /** Runs one contender's benchmark. The figures are not kept. */
  interface Pilot {
    Repeats.Result run(TrialShape shape);
  }

  /** The seconds of a call. They are only bounded if the run was disturbed. */
  private record Level(double low, double high, double cpuShare) {
    static Optional<Level> of(Repeats.Result result) {
      Outcome outcome = result.outcome();
      Double measured = outcome.values().get(CallMetrics.CALL_TIME);
      if (!outcome.ok() || measured == null) {
        return Optional.empty();
      }
      double seconds =
          outcome
              .get(Fact.UNQUEUED)
              .orElse(Map.of())
              .getOrDefault(CallMetrics.CALL_TIME.name(), measured);
      double share = result.cpuShare().orElse(1);
      return Optional.of(
          new Level(
              outcome.is(Fact.CROWDED) ? seconds * Math.min(1, share) : seconds, seconds, share));
    }

    Level and(Level other) {
      return new Level(
          Math.min(low, other.low), Math.max(high, other.high), Math.max(cpuShare, other.cpuShare));
    }

    boolean agreesWith(Level other) {
      return low <= other.high * TOLERANCE && other.low <= high * TOLERANCE;
    }
  }

  /** One contender's long runs so far. */
  private static final class Reference {
    private final Pilot pilot;
    private final TrialShape longRun;
    private Level level;
    private int runs = 1;

    Reference(Pilot pilot, TrialShape longRun, Level level) {
      this.pilot = pilot;
      this.longRun = longRun;
      this.level = level;
    }

    boolean bearsOut(TrialShape shape) {
      for (int chance = 1; chance <= CHANCES; chance++) {
        Optional<Level> tried = Level.of(pilot.run(shape));
        if (tried.isEmpty()) {
          // One that fails with all the CPUs is out, and has no say in the others' trials.
          return !shape.pinned();
        }
        if (shape.pinned() && tried.get().cpuShare < Repeats.UNDISTURBED_SHARE) {
          continue;
        }
        if (!tried.get().agreesWith(level) && runs++ < CHANCES) {
          level = Level.of(pilot.run(longRun)).map(level::and).orElse(level);
        }
        if (tried.get().agreesWith(level)) {
          return true;
        }
      }
      return false;
    }
  }

  /** Makes the long runs. */
  Calibration(List<Pilot> pilots, boolean canPin, double longSeconds) {
    this.longSeconds = longSeconds;
    TrialShape longRun = new TrialShape(new Length(longSeconds, 0, false), false);
    for (Pilot pilot : pilots) {
      Level.of(pilot.run(longRun))
          .ifPresent(level -> references.add(new Reference(pilot, longRun, level)));
    }
    slowest = references.stream().mapToDouble(each -> each.level.low).max().orElse(0);
    mayPin = canPin && references.stream().allMatch(each -> each.level.cpuShare < PARALLEL);
  }

  /** For a length that the user chose. Only the pinning is left to decide. */
  TrialShape lasting(double seconds) {
    TrialShape pinned = shape(seconds, true);
    return mayPin && isBorneOut(pinned) ? pinned : shape(seconds, false);
  }

  TrialShape lastingAtLeast(double shortest) {
    // A warm trial runs twice, so beyond this it costs more than the long run itself.
    for (double seconds = shortest;
        2 * Math.max(seconds, slowest) <= longSeconds;
        seconds *= GROWTH) {
      for (boolean pinned : mayPin ? List.of(true, false) : List.of(false)) {
        if (isBorneOut(shape(seconds, pinned))) {
          return shape(seconds, pinned);
        }
      }
    }
    boolean isLongAlready = 2 * shortest > longSeconds;
    return isLongAlready
        ? shape(shortest, false)
        : new TrialShape(new Length(longSeconds, callsIn(longSeconds), false), false);
  }

  private boolean isBorneOut(TrialShape shape) {
    return references.stream().allMatch(each -> each.bearsOut(shape));
  }

  private TrialShape shape(double seconds, boolean pinned) {
    return new TrialShape(new Length(seconds, callsIn(seconds), true), pinned);
  }

  private long callsIn(double seconds) {
    // A loop that the compiler has removed takes no time, however long it is.
    return (long) Math.max(1, Math.min(1e9, Math.rint(seconds / slowest)));
  }
}
