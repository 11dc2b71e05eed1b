package dev.bakeoff.kind.suite;

import dev.bakeoff.harness.Harness;
import dev.bakeoff.process.RunContext;
import java.time.Duration;
import java.util.List;

/** What all the benchmarks of a study share: its time, the machine and each round's processes. */
final class Rounds {
  /** No hanging benchmark, and not all the long runs together, may take more of the time limit. */
  private static final double SHARE_OF_LIMIT = 0.1;

  private static final double LEAST_TIMEOUT_SECONDS = 10;
  private static final double SHORTEST_LONG_RUN = 0.15;
  private static final double LONGEST_LONG_RUN = 1;

  private final RunContext context;
  private final double limitSeconds;
  private final Repeats repeats = new Repeats();
  private int longRuns;
  private List<Harness> serving = List.of();
  private int round;

  Rounds(RunContext context, double limitSeconds) {
    this.context = context;
    this.limitSeconds = limitSeconds;
  }

  RunContext context() {
    return context;
  }

  Repeats repeats() {
    return repeats;
  }

  Duration usualTimeout() {
    return Duration.ofSeconds(
        (long) Math.max(LEAST_TIMEOUT_SECONDS, SHARE_OF_LIMIT * limitSeconds));
  }

  void expectLongRuns(int count) {
    longRuns += count;
  }

  double longRunSeconds() {
    return Math.max(
        SHORTEST_LONG_RUN, Math.min(LONGEST_LONG_RUN, SHARE_OF_LIMIT * limitSeconds / longRuns));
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
