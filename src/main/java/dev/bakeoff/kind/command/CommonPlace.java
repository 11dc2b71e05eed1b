package dev.bakeoff.kind.command;

import dev.bakeoff.engine.Turns;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.HashSeed;
import dev.bakeoff.process.Launcher;
import java.util.OptionalInt;

/**
 * Decides whether one case's sliced commands share a CPU. Each CPU's speed swings by itself, so
 * commands that take turns on one of them are compared far more sharply. That would slow down a
 * command that computes on several threads, so it is done only while no trial has been seen to.
 */
final class CommonPlace {
  private static final double MOST_PARALLEL = 0.01;
  private static final double SURELY_PARALLEL = 0.15;

  private boolean seenAny;
  private boolean seenParallel;

  /** What {@link Launcher#hold} takes. A round's trials all ask before any of them is noted. */
  OptionalInt in(int round, Turns turns) {
    return seenAny && !seenParallel && !turns.isProbe()
        ? OptionalInt.of(HashSeed.of(round))
        : OptionalInt.empty();
  }

  boolean hasSeenParallel() {
    return seenParallel;
  }

  /**
   * Learns from a sliced trial. One that had a single thread gets its queueing noted, and one that
   * had several on one CPU gets a warning.
   */
  Outcome note(Outcome outcome, double parallelShare, boolean onOneCpu) {
    seenAny = true;
    // Threads that hand work to each other queue on one CPU, so a pinned trial is judged loosely.
    boolean parallel = parallelShare > (onOneCpu ? SURELY_PARALLEL : MOST_PARALLEL);
    seenParallel |= parallel;
    if (!parallel) {
      return CommandQueueing.ofSlicedTrial(outcome);
    }
    return onOneCpu
        ? outcome.withCaveat(
            CaveatCode.SHARED_SLICES.general(
                "In one trial it computed on several threads, which earlier trials did not, and had"
                    + " only one CPU for them. Confirm with --order rounds."))
        : outcome;
  }
}
