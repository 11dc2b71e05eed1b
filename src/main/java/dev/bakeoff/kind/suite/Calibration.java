package dev.bakeoff.kind.suite;

import dev.bakeoff.harness.Attempt.Length;
import dev.bakeoff.harness.Attempt.Way;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.worker.CallMetrics;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the sharpest trials of one benchmark whose level agrees, for every contender, with a long
 * run such as the harness would make by itself. Short trials on one CPU are the sharpest. But they
 * may miss rare work, such as a collection, and they cannot show work that is done in parallel.
 */
final class Calibration {
  /** The factor by which a trial may differ from the long run. */
  private static final double TOLERANCE = 1.1;

  /** A busy machine slows short runs unevenly. That hides no work, so they may be this much up. */
  private static final double BUSY_TOLERANCE = 1.5;

  private static final int GROWTH = 3;
  private static final int MOST_LONG_RUNS = 3;

  private final List<Pilot> pilots;
  private final Way sharpest;
  private final double shortSeconds;
  private final double longSeconds;
  private final List<Reference> references = new ArrayList<>();
  private boolean busy;
  private boolean mayPin;
  private boolean allocates;

  /** Runs one contender's benchmark. The figures are not kept. */
  interface Pilot {
    Repeats.Result run(TrialShape shape);
  }

  /**
   * One contender's long runs. A machine has slow moments but no quick ones, so of several runs the
   * quickest counts.
   */
  private final class Reference {
    private final Pilot pilot;
    private final TrialShape longRun;
    private double level;
    private int longRuns = 1;

    Reference(Pilot pilot, TrialShape longRun) {
      this.pilot = pilot;
      this.longRun = longRun;
      level = levelOf(longRun);
    }

    /** The seconds of a call without its queueing, roughly. It is NaN if the run cannot tell. */
    private double levelOf(TrialShape shape) {
      Repeats.Result result = pilot.run(shape);
      Outcome outcome = result.outcome();
      Double measured = outcome.values().get(CallMetrics.CALL_TIME);
      boolean hidesWaits =
          shape.way() == Way.BY_CPU_CLOCK && !shape.length().warm() && !result.computedAlone();
      if (!outcome.ok() || measured == null || hidesWaits) {
        return Double.NaN;
      }
      allocates |= outcome.values().getOrDefault(CallMetrics.ALLOCATED, 0.0) > 0;
      boolean disturbed = outcome.is(Fact.CROWDED);
      busy |= disturbed;
      return outcome
          .get(Fact.UNQUEUED)
          .map(times -> times.get(CallMetrics.CALL_TIME.name()))
          .orElse(disturbed ? measured * Math.min(1, result.cpuShare().orElse(1)) : measured);
    }

    boolean bearsOut(TrialShape shape) {
      double tried = Math.min(levelOf(shape), levelOf(shape));
      if (tried * TOLERANCE < level && longRuns++ < MOST_LONG_RUNS) {
        level = Math.min(level, levelOf(longRun));
      }
      if (tried > level * upperTolerance()) {
        tried = Math.min(tried, levelOf(shape));
      }
      // One that fails with all the CPUs is out, and has no say in the others' trials.
      return Double.isNaN(tried + level)
          ? !shape.pinned()
          : tried * TOLERANCE >= level && tried <= level * upperTolerance();
    }
  }

  /**
   * Runs nothing yet.
   *
   * @param sharpest the best way that the harness and the system allow
   * @param busy whether other programs are at work now
   */
  Calibration(
      List<Pilot> pilots, Way sharpest, double shortSeconds, double longSeconds, boolean busy) {
    this.pilots = pilots;
    this.sharpest = sharpest;
    this.shortSeconds = shortSeconds;
    this.longSeconds = longSeconds;
    this.busy = busy;
  }

  /** {@code mayGrow} is false if the user chose the length, so that only the way is left open. */
  TrialShape find(boolean mayGrow) {
    TrialShape watched = new TrialShape(new Length(shortSeconds, 0, false), Way.WATCHED);
    mayPin =
        sharpest.isPinned()
            && pilots.stream().allMatch(pilot -> pilot.run(watched).computedAlone());
    Way longWay = makeLongRuns();
    List<Way> ways = mayPin && longWay != sharpest ? List.of(sharpest, longWay) : List.of(longWay);
    // A warm trial runs twice, so beyond half of the long run it would cost more than that.
    if (!mayGrow || 2 * shortSeconds > longSeconds) {
      boolean pins = ways.size() > 1 && isBorneOut(shape(shortSeconds, sharpest));
      return shape(shortSeconds, pins ? sharpest : longWay);
    }
    // A trial that holds only a few collections is noisy, since it may hold one more or less.
    double first = allocates && mayPin ? GROWTH * shortSeconds : shortSeconds;
    for (Way way : ways) {
      for (double seconds = first;
          2 * Math.max(seconds, slowest()) <= longSeconds;
          seconds *= GROWTH) {
        if (isBorneOut(shape(seconds, way))) {
          return shape(seconds, way);
        }
      }
    }
    return longRun(longWay);
  }

  /** The harness finds the count. One that follows from the level may stop short of rare work. */
  private TrialShape longRun(Way way) {
    return new TrialShape(new Length(longSeconds, 0, false), way);
  }

  /** On a busy machine a run on all the CPUs does not show its level, so a pinned one stands in. */
  private Way makeLongRuns() {
    if (!mayPin || !busy) {
      makeLongRuns(Way.FREE);
      if (!mayPin || !busy) {
        return Way.FREE;
      }
    }
    makeLongRuns(sharpest);
    if (references.size() == pilots.size()) {
      return sharpest;
    }
    mayPin = false;
    makeLongRuns(Way.FREE);
    return Way.FREE;
  }

  private void makeLongRuns(Way way) {
    references.clear();
    pilots.forEach(pilot -> references.add(new Reference(pilot, longRun(way))));
    references.removeIf(each -> Double.isNaN(each.level));
  }

  private double upperTolerance() {
    return busy ? BUSY_TOLERANCE : TOLERANCE;
  }

  private boolean isBorneOut(TrialShape shape) {
    return references.stream().allMatch(each -> each.bearsOut(shape));
  }

  private TrialShape shape(double seconds, Way way) {
    return new TrialShape(new Length(Math.max(seconds, slowest()), callsIn(seconds), true), way);
  }

  /** The seconds of a call. Its cost may depend on the count, so all get that of the slowest. */
  private double slowest() {
    return references.stream()
        .mapToDouble(each -> each.level)
        .filter(Double::isFinite)
        .max()
        .orElse(0);
  }

  private long callsIn(double seconds) {
    return (long) Math.max(1, Math.min(TrialShape.MOST_CALLS, Math.rint(seconds / slowest())));
  }
}
