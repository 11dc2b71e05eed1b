package dev.bakeoff.kind.function;

/** A contender's worker has failed. The message is the trial's reason. */
final class WorkerFailure extends Exception {
  private static final long serialVersionUID = 1L;

  WorkerFailure(String reason) {
    super(reason);
  }
}
