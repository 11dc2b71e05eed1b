package dev.bakeoff.worker;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.engine.Turns;
import dev.bakeoff.model.Outcome;
import java.util.List;
import java.util.Map;

/**
 * The timed part of a trial of one operation, in a worker that is warm.
 *
 * @param knowsQueueing whether the time that other programs took from it can be taken out
 */
public record TimedCalls(Slice sum, boolean knowsQueueing) {
  public static TimedCalls measure(
      Worker worker, CallTimer timer, String operation, double seconds, Turns turns)
      throws WorkerFailure {
    boolean connected = worker.isConnected();
    if (connected) {
      turns.needQuiet();
    }
    Slice sum = requireNonNull(timer.measure(List.of(operation), seconds, turns).get(operation));
    return new TimedCalls(sum, !connected && sum.onlyComputed(seconds));
  }

  /** Adds what a call would have taken with the machine to itself, if that is known. */
  public Outcome addUnqueued(Outcome outcome) {
    return knowsQueueing
        ? outcome.ifUnqueued(Map.of(CallMetrics.CALL_TIME, sum.unqueued().secondsPerCall()))
        : outcome;
  }
}
