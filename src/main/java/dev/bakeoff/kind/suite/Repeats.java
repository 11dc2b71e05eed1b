package dev.bakeoff.kind.suite;

import dev.bakeoff.harness.Attempt;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.RunQueue;
import java.util.OptionalDouble;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Does a short trial again if another program took its CPU. A harness has its own clock, so the
 * queueing cannot be taken out. The choice goes by the kernel's counts, and never by the figure.
 *
 * <p>Repeats spend patience, and undisturbed trials earn more. So a machine that is never quiet
 * costs one wait, and one that seldom is slows the study by a bounded factor.
 */
final class Repeats {
  /** A trial that has one CPU to itself computes for at least this share of its time. */
  private static final double UNDISTURBED_SHARE = 0.96;

  private static final double MOST_PATIENCE_SECONDS = 6;

  /** How many times its own length an undisturbed trial earns. */
  private static final int EARNED = 8;

  /** Longer trials seldom escape a neighbour, and those that do tend to be the quick ones. */
  private static final double SHORT_SECONDS = 0.5;

  private final Machine machine;
  private double patience = MOST_PATIENCE_SECONDS;
  private int cpu;

  /** What an attempt gave, and what {@link Attempt} saw of its process. */
  record Result(Outcome outcome, OptionalDouble cpuShare, boolean computedAlone) {
    Result(Outcome outcome, OptionalDouble cpuShare) {
      this(outcome, cpuShare, false);
    }
  }

  /** What can be seen of other programs, as {@link RunQueue} describes it. */
  record Machine(BooleanSupplier hasOthers, Supplier<BooleanSupplier> watch, LongSupplier clock) {}

  Repeats(Machine machine) {
    this.machine = machine;
  }

  /** The attempt is given the CPU to stay on, if it is pinned. */
  Result run(TrialShape shape, IntFunction<Result> attempt) {
    while (true) {
      BooleanSupplier queued = shape.pinned() ? watchOthers() : machine.watch.get();
      long start = machine.clock.getAsLong();
      Result result = attempt.apply(cpu);
      double seconds = (machine.clock.getAsLong() - start) / 1e9;
      // A trial in slices has dealt with its queueing itself, and the CPU's clock ignores it.
      if (!result.outcome.ok()
          || result.cpuShare.isEmpty()
          || shape.way() == Attempt.Way.BY_CPU_CLOCK) {
        return result;
      }
      boolean hadItsCpu = shape.pinned() && result.cpuShare.getAsDouble() >= UNDISTURBED_SHARE;
      if (hadItsCpu || !queued.getAsBoolean()) {
        patience = Math.min(MOST_PATIENCE_SECONDS, patience + EARNED * seconds);
        return result;
      }
      // Rivals share a CPU for as long as it is free, since each CPU's speed swings by itself.
      cpu++;
      if (patience <= 0 || seconds > SHORT_SECONDS || !shape.length().warm()) {
        return new Result(result.outcome.with(Fact.CROWDED, true), result.cpuShare);
      }
      patience -= seconds;
    }
  }

  /** With no other program about, a pinned trial that left its CPU has slept, which is its own. */
  private BooleanSupplier watchOthers() {
    boolean atStart = machine.hasOthers.getAsBoolean();
    return () -> atStart || machine.hasOthers.getAsBoolean();
  }
}
