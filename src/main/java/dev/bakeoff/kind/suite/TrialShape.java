package dev.bakeoff.kind.suite;

import dev.bakeoff.harness.Attempt;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.worker.CallMetrics;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** How all the trials of one benchmark are run. */
record TrialShape(Attempt.Length length, Attempt.Way way) {
  /** A loop that the compiler has removed takes no time, however long it is. */
  static final long MOST_CALLS = 1_000_000_000;

  /** The harness counts these itself, or derives them from its clock. */
  private static final Set<String> USUAL_METRICS =
      Set.of(
          CallMetrics.CALL_TIME.name(), CallMetrics.ALLOCATED.name(), "allocations", "throughput");

  /** A benchmark that goes by a clock of its own reads at least twice its time beside a rival. */
  private static final double MOST_STRETCH = 1.7;

  /** This is mostly samples beside a process's start, and leaves time for many rounds. */
  private static final double PROFILED_SECONDS = 0.6;

  /** The same way of running, for long enough to be sampled. So long a run needs no warming. */
  TrialShape forProfile() {
    double seconds = Math.max(PROFILED_SECONDS, length.seconds());
    long calls = Math.round((double) length.calls() * seconds / length.seconds());
    return new TrialShape(new Attempt.Length(seconds, Math.min(calls, MOST_CALLS), false), way);
  }

  boolean pinned() {
    return way.isPinned();
  }

  /** Why a benchmark cannot share its CPU with its rivals, given a round in which it did. */
  Optional<String> obstacleIn(List<Outcome> together) {
    if (way != Attempt.Way.BY_CPU_CLOCK) {
      return Optional.of("the benchmark waits, or needs several CPUs");
    }
    if (length.calls() == 0) {
      return Optional.of("each of its trials is a long run");
    }
    if (!together.stream().allMatch(Outcome::ok)) {
      return Optional.of("the benchmark fails beside its rival, as on a file or a port");
    }
    return together.stream().anyMatch(this::mayHaveOwnClock)
        ? Optional.of("the benchmark reports figures of its own, perhaps by a clock of its own")
        : Optional.empty();
  }

  private boolean mayHaveOwnClock(Outcome outcome) {
    double seconds = outcome.values().getOrDefault(CallMetrics.CALL_TIME, 0.0);
    return seconds * (double) length.calls() > MOST_STRETCH * length.seconds()
        || !outcome.values().keySet().stream()
            .allMatch(metric -> USUAL_METRICS.contains(metric.name()));
  }
}
