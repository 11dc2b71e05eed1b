package dev.bakeoff.process;

import java.io.IOException;

/**
 * A trial's process, which runs only during its slices. Closing it kills whatever is left of it.
 */
public interface SlicedProcess extends AutoCloseable {
  /** Starts it without waiting. It runs until a slice has ended, or it has. */
  void letRun();

  /** Lets it run for this long, and stops it again. Returns whether it has more to do. */
  boolean runSlice(int milliseconds);

  /**
   * After the last slice: how it ended. Its wall time is the time during which it was allowed to
   * run.
   */
  Exit end();

  /**
   * The share of its slices at whose end none of its threads was computing, or queueing for a CPU.
   */
  double waitingShare();

  /** The share of its slices at whose end several of its threads were computing or queueing. */
  double parallelShare();

  /** Whether it had a child at the end of any slice. */
  boolean hadChildren();

  @Override
  void close() throws IOException;
}
