package dev.bakeoff.kind.suite;

import dev.bakeoff.engine.Turns;
import dev.bakeoff.harness.Attempt;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.RunQueue;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Does a short trial again if another program took its CPU. A harness has its own clock, so the
 * queueing cannot be taken out. The choice goes by the kernel's counts, and never by the figure.
 *
 * <p>Repeats spend patience, and undisturbed trials earn more. So a machine that is never quiet
 * costs one wait, and one that seldom is slows the study by a bounded factor.
 */
final class Repeats {
  /** A trial that has one CPU to itself computes for at least this share of its time. */
  static final double UNDISTURBED_SHARE = 0.96;

  private static final double MOST_PATIENCE_SECONDS = 6;

  /** How many times its own length an undisturbed trial earns. */
  private static final int EARNED = 8;

  /** Longer trials seldom escape a neighbour, and those that do tend to be the quick ones. */
  private static final double SHORT_SECONDS = 0.5;

  private double patience = MOST_PATIENCE_SECONDS;
  private int cpu;

  /** The attempt that counts, and how many CPUs its process used, if it had one. */
  record Result(Outcome outcome, OptionalDouble cpuShare) {}

  Result run(TrialShape shape, int round, Turns turns, Function<Attempt, Outcome> trial) {
    while (true) {
      Attempt attempt =
          new Attempt(
              shape.length(),
              round,
              turns,
              shape.pinned() ? OptionalInt.of(cpu) : OptionalInt.empty());
      BooleanSupplier queued = RunQueue.watch();
      boolean hadOthers = RunQueue.hasOthers();
      long start = System.nanoTime();
      Outcome outcome = trial.apply(attempt);
      double seconds = (System.nanoTime() - start) / 1e9;
      OptionalDouble share = attempt.cpuShare();
      if (!outcome.ok() || share.isEmpty()) {
        return new Result(outcome, share);
      }
      boolean disturbed =
          shape.pinned()
              ? share.getAsDouble() < UNDISTURBED_SHARE && (hadOthers || RunQueue.hasOthers())
              : queued.getAsBoolean();
      if (!disturbed) {
        patience = Math.min(MOST_PATIENCE_SECONDS, patience + EARNED * seconds);
        return new Result(outcome, share);
      }
      cpu++;
      if (patience <= 0 || seconds > SHORT_SECONDS || !shape.length().warm()) {
        return new Result(outcome.with(Fact.CROWDED, true), share);
      }
      patience -= seconds;
    }
  }
}
