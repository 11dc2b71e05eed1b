package dev.bakeoff.worker;

import dev.bakeoff.model.Outcome;
import dev.bakeoff.profile.Sampling;
import java.util.List;
import java.util.Map;

/** The sampled part of a profiled trial, in a worker that is warm. */
public final class ProfiledCalls {
  /** Long enough to outweigh a worker's start, and short enough for many rounds. */
  private static final double SECONDS = 0.5;

  /** The pipe between two batches is no part of any call, so the batches are few. */
  private static final double BATCH_SECONDS = 0.1;

  private final Sampling sampling;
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
   *
   * @param warmed the timer that warmed them, which knows how long a call takes
   */
  public void make(Worker worker, CallTimer warmed, CallTimer.Calls calls, List<String> operations)
      throws WorkerFailure {
    long count = warmed.callsOfEachIn(BATCH_SECONDS, operations);
    sampling.begin();
    for (double spent = 0; spent < SECONDS - BATCH_SECONDS / 2; ) {
      double batch = 0;
      for (String operation : operations) {
        try (Waiting waiting = worker.watchWaiting()) {
          Slice slice = calls.make(operation, count);
          waitingSeconds += waiting.secondsIn(slice);
          batch += slice.secondsInAll();
        }
      }
      // A batch always counts for something, so that this ends even if calls take no time.
      spent += Math.max(batch, BATCH_SECONDS / 10);
    }
    sampling.end();
  }

  /** Adds the profile to the outcome of a trial whose worker has ended. */
  public Outcome addTo(Outcome outcome) {
    return sampling.addTo(outcome, waitingSeconds);
  }
}
