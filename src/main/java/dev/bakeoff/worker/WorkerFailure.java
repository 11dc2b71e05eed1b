package dev.bakeoff.worker;

import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import java.util.Map;

/** A contender's worker could not do its work. The message is the trial's reason. */
public final class WorkerFailure extends Exception {
  private static final long serialVersionUID = 1L;

  private final Status status;

  public WorkerFailure(String reason) {
    this(Status.FAILED, reason);
  }

  WorkerFailure(Status status, String reason) {
    super(reason);
    this.status = status;
  }

  /** For an answer that cannot be read, or cannot be true. */
  public static WorkerFailure malformed(String why) {
    return new WorkerFailure("the worker's answer is malformed: " + why);
  }

  public Outcome outcome() {
    return Outcome.measured(Map.of()).rejected(status, String.valueOf(getMessage()));
  }
}
