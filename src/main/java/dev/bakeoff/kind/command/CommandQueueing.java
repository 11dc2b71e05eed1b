package dev.bakeoff.kind.command;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.linux.Accounts;
import java.util.Map;
import java.util.OptionalDouble;

/** Notes on a command's trial how other programs disturbed it, for the analysis to leave out. */
final class CommandQueueing {
  /** Waking up takes a moment on a quiet machine too, which is a part of launching. */
  private static final double WAKING_SECONDS = 0.0005;

  /** A command that computes for less than one of the scheduler's turns is seldom interrupted. */
  private static final double LEAST_CPU_SECONDS = 0.005;

  /** On a quiet machine a sliced command is off its CPU for this share at most. */
  private static final double QUIET_OFF_CPU = 0.04;

  private CommandQueueing() {}

  /** {@code queued} is empty if the system cannot tell. */
  static Outcome ofWholeTrial(Outcome outcome, OptionalDouble queued) {
    return outcome.ok() && queued.isPresent()
        ? without(outcome, queued.getAsDouble() < WAKING_SECONDS ? 0 : queued.getAsDouble())
        : outcome;
  }

  /**
   * For a command whose processes took turns in computing. Its children's counts are gone, but it
   * was looked at after each slice, so it queued whenever it neither computed nor waited.
   */
  static Outcome ofSlicedTrial(Outcome outcome) {
    if (!outcome.ok()) {
      return outcome;
    }
    double wall = figure(outcome, Metric.WALL_TIME);
    double waited = wall * outcome.get(Fact.WAITING_SHARE).orElse(0.0);
    double queued = wall - figure(outcome, Metric.CPU_TIME) - waited;
    // The looks miss some short waits, and those are the command's own.
    return without(outcome, queued < QUIET_OFF_CPU * wall ? 0 : queued);
  }

  /**
   * Marks a whole trial that queued on a busy machine, if that is likely to show in its figures.
   */
  static Outcome crowded(Outcome outcome) {
    // Bakeoff cannot know what a command's own metrics depend on, so it drops none of them.
    boolean plain = Accounts.ALL.containsAll(outcome.values().keySet());
    return plain && figure(outcome, Metric.CPU_TIME) >= LEAST_CPU_SECONDS
        ? outcome.with(Fact.CROWDED, true)
        : outcome;
  }

  private static Outcome without(Outcome outcome, double queued) {
    return outcome.ifUnqueued(Map.of(Metric.WALL_TIME, figure(outcome, Metric.WALL_TIME) - queued));
  }

  private static double figure(Outcome outcome, Metric metric) {
    return outcome.values().getOrDefault(metric, 0.0);
  }
}
