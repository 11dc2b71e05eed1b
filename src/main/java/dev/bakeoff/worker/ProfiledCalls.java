package dev.bakeoff.worker;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profile;
import dev.bakeoff.profile.Sampling;
import java.util.List;
import java.util.Map;

/** The sampled part of a profiled trial, in a worker that is warm. */
public final class ProfiledCalls {
  /** Long enough to outweigh a worker's start, and short enough for many rounds. */
  private static final double SECONDS = 0.5;

  /** The pipe between two batches is no part of any call, so the batches are few. */
  private static final double BATCH_SECONDS = 0.1;

  private static final int MOST_GROWTH = 30;

  /** A doubt about less than this share of the time is not worth reading the samples twice. */
  private static final double NEGLIGIBLE = 0.002;

  private final Sampling sampling;
  private double seconds;
  private double secondsInAll;
  private double cpuSeconds;
  private double queuedSeconds;
  private double waitingSeconds;

  public ProfiledCalls(Sampling sampling) {
    this.sampling = sampling;
  }

  /** This command with the samplers in its environment. */
  public WorkerCommand sampled(WorkerCommand command) {
    Map<String, String> environment = sampling.environment(command.environment());
    return new WorkerCommand(command.words(), command.directory(), command.timeout(), environment);
  }

  /**
   * Calls each operation equally often, so that each weighs in the profile as it does in the sum of
   * their times.
   */
  public void make(Worker worker, CallTimer.Calls calls, List<String> operations)
      throws WorkerFailure {
    sampling.begin();
    long start = System.nanoTime();
    for (long count = 1; (System.nanoTime() - start) / 1e9 < SECONDS; ) {
      double before = secondsInAll;
      for (String operation : operations) {
        try (BatchWatch watch = worker.watchBatch()) {
          Slice batch = calls.make(operation, count);
          add(batch, watch.times(batch));
        }
      }
      double growth = Math.min(MOST_GROWTH, BATCH_SECONDS / (secondsInAll - before));
      count = Math.max(1, Math.min(CallTimer.MOST_CALLS, Math.round((double) count * growth)));
    }
    sampling.end();
  }

  private void add(Slice batch, BatchWatch.Times times) {
    seconds += batch.seconds();
    secondsInAll += batch.secondsInAll();
    cpuSeconds += times.cpuSeconds();
    queuedSeconds += times.queuedSeconds();
    waitingSeconds += times.waitingSeconds();
  }

  /** The outcome of a trial whose worker has ended. Its wall time is that of all the calls. */
  public Outcome outcome() {
    Outcome outcome = Outcome.measured(Map.of(Metric.WALL_TIME, seconds));
    double leastCpu = cpuSeconds - (secondsInAll - seconds);
    return sampling.addTo(outcome, waitingInCalls(outcome), leastCpu);
  }

  /**
   * The system cannot tell the calls from an {@code --each} between them, but the samples can. So
   * the calls waited for as much of their time as their samples and their queueing leave.
   */
  private double waitingInCalls(Outcome outcome) {
    double least = Math.max(0, waitingSeconds - (secondsInAll - seconds));
    if (waitingSeconds - least <= NEGLIGIBLE * seconds) {
      return least;
    }
    double sampled = sampling.addTo(outcome, 0).get(Fact.PROFILE).map(Profile::total).orElse(0.0);
    double left = seconds - sampled * (1 + queuedSeconds / cpuSeconds);
    return Math.max(least, Math.min(left, waitingSeconds));
  }
}
