package dev.bakeoff.engine;

/**
 * A trial's share of the machine while the other trials of its round are alive too. A trial calls
 * {@link #await} before each slice, does a few milliseconds of work, and calls {@link #finish}
 * after the last. Whatever it does before and after, such as hooks and warm-ups, falls outside all
 * slices.
 *
 * <p>Each trial has a thread of its own, but only one of them runs at a time, so they may share
 * state without locks.
 */
public interface Turns {
  /** For a trial that has the machine to itself from start to end. */
  Turns WHOLE = alone(false, false);

  /** For a whole trial that is sampled. Its outcome has a {@code Fact.PROFILE}, or is a failure. */
  Turns PROFILED = alone(false, true);

  /** For a pilot trial that is cut into slices with no rival between them. */
  Turns PROBE = alone(true, false);

  /** For a trial that never has to wait for its turn. */
  private static Turns alone(boolean probe, boolean profiled) {
    return new Turns() {
      @Override
      public boolean isProfiled() {
        return profiled;
      }

      @Override
      public boolean areSliced() {
        return probe;
      }

      @Override
      public boolean isProbe() {
        return probe;
      }

      @Override
      public void await() {}

      @Override
      public void finish() {}
    };
  }

  boolean areSliced();

  /** Whether the trial is to be sampled. Its figures are then not kept. */
  default boolean isProfiled() {
    return false;
  }

  /** A probe's figures are not kept, so it may be watched closely enough to disturb them. */
  default boolean isProbe() {
    return false;
  }

  /**
   * Says that this trial's queueing for a CPU cannot be told from its own waits and threads, so
   * that it cannot be taken out. The case's later turns then begin only in quiet moments.
   */
  default void needQuiet() {}

  /**
   * Waits until it is this trial's turn. Nothing of the trial may be working meanwhile.
   *
   * @throws Interrupted if the round is given up, so that the trial cleans up and ends
   */
  void await();

  /**
   * Says that this trial needs no more slices, and waits until no other does. It may throw
   * likewise.
   */
  void finish();
}
