package dev.bakeoff.kind.suite;

import dev.bakeoff.harness.Harness;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.RunQueue;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What all the benchmarks of a run share: its time, the machine and each round's processes. The
 * races of a bisection also find the earlier ones' builds and calibrations here.
 */
final class Rounds {
  // These are shares of the time limit: for one benchmark that hangs, and for all the long runs.
  private static final double TIMEOUT_SHARE = 0.1;
  private static final double LONG_RUNS_SHARE = 0.05;

  private static final double LEAST_TIMEOUT_SECONDS = 10;
  private static final double SHORTEST_LONG_RUN = 0.15;
  private static final double LONGEST_LONG_RUN = 1;

  private final RunContext context;
  private final double limitSeconds;
  private final Repeats repeats;
  final Map<List<Object>, SuiteBuilds.Build> builds = new HashMap<>();
  final Map<String, TrialShape> shapes = new HashMap<>();
  private List<Harness> serving = List.of();
  private int round;

  Rounds(RunContext context, double limitSeconds) {
    this.context = context;
    this.limitSeconds = limitSeconds;
    context.onClose(this::endProcesses);
    repeats =
        new Repeats(
            new Repeats.Machine(RunQueue::hasOthers, RunQueue::watch, context::budgetClock));
  }

  RunContext context() {
    return context;
  }

  Repeats repeats() {
    return repeats;
  }

  Duration usualTimeout() {
    return Duration.ofSeconds((long) Math.max(LEAST_TIMEOUT_SECONDS, TIMEOUT_SHARE * limitSeconds));
  }

  double longRunSeconds() {
    return Math.max(
        SHORTEST_LONG_RUN,
        Math.min(LONGEST_LONG_RUN, LONG_RUNS_SHARE * limitSeconds / context.trialsInRound()));
  }

  /** Sees to it that no process serves two rounds, so that the rounds stay independent. */
  void enter(List<Harness> harnesses, int next) {
    if (next != round || !harnesses.equals(serving)) {
      endProcesses();
      serving = harnesses;
      round = next;
    }
  }

  void endProcesses() {
    serving.forEach(Harness::endRound);
  }
}
