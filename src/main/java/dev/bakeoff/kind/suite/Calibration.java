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

  private final List<Pilot> pilots;
  private final boolean mayPin;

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

  Calibration(List<Pilot> pilots, boolean mayPin) {
    this.pilots = pilots;
    this.mayPin = mayPin;
  }

  TrialShape find(double shortSeconds, double longSeconds) {
    TrialShape longRun = new TrialShape(new Length(longSeconds, 0, false), false);
    List<Reference> references = new ArrayList<>();
    for (Pilot pilot : pilots) {
      Level.of(pilot.run(longRun))
          .ifPresent(level -> references.add(new Reference(pilot, longRun, level)));
    }
    // A call's cost may depend on how many there are, so all get the count of the slowest.
    double slowest = references.stream().mapToDouble(each -> each.level.low).max().orElse(0);
    boolean pins = mayPin && references.stream().allMatch(each -> each.level.cpuShare < PARALLEL);
    double seconds = shortSeconds;
    for (; Math.max(seconds, slowest) * 2 <= longSeconds; seconds *= GROWTH) {
      for (boolean pinned : pins ? List.of(true, false) : List.of(false)) {
        TrialShape shape = new TrialShape(lengthOf(seconds, slowest, true), pinned);
        if (references.stream().allMatch(each -> each.bearsOut(shape))) {
          return shape;
        }
      }
    }
    // A call that fills a trial by itself has time enough to warm up in.
    double longest = Math.max(shortSeconds, longSeconds);
    return new TrialShape(
        lengthOf(longest, slowest, shortSeconds * 2 > longSeconds && slowest < longest), false);
  }

  private static Length lengthOf(double seconds, double secondsPerCall, boolean warm) {
    // Go's own limit on a count also ends a loop that the compiler has removed.
    long calls = (long) Math.max(1, Math.min(1e9, Math.rint(seconds / secondsPerCall)));
    return new Length(seconds, calls, warm);
  }
}
