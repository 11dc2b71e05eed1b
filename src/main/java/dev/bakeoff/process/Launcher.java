package dev.bakeoff.process;

import dev.bakeoff.process.signals.Interrupted;
import java.io.IOException;
import java.time.Duration;
import java.util.OptionalInt;

/**
 * Runs one process at a time. Running one throws {@link Interrupted} after killing it, and {@link
 * OwnFault#cannot} if Bakeoff lacks the means to start it.
 */
public interface Launcher extends AutoCloseable {
  /**
   * Ctrl-C goes to a child and to Bakeoff separately, so the child may die this long before Bakeoff
   * sees the signal.
   */
  Duration SIGNAL_DELIVERY = Duration.ofMillis(100);

  /** Runs a trial. Nothing that it started is left when this returns, unless it is kept. */
  Exit measure(Launch launch) throws IOException;

  /**
   * Like {@link #measure}, with the trial kept on one CPU where the system allows that.
   *
   * @param choice counts through the CPUs, so that equal choices give the same one
   */
  default Exit measureOnOneCpu(Launch launch, int choice) throws IOException {
    return measure(launch);
  }

  /** Whether {@link #hold} works here. */
  default boolean canSlice() {
    return false;
  }

  /**
   * Starts a trial that is to run in slices. Unlike the others, several of these may be alive at
   * once.
   *
   * @param place if present, the trial is kept on one CPU, and trials with equal numbers get the
   *     same CPU and the same addresses
   */
  default SlicedProcess hold(Launch launch, OptionalInt place) throws IOException {
    throw new UnsupportedOperationException("this launcher has no slices");
  }

  /**
   * Runs a hook, untimed. Processes that it starts may outlive it, so its output should go to files
   * rather than pipes.
   */
  Exit run(Launch launch) throws IOException;

  /** Kills what trials were allowed to leave running. */
  void endKept();

  /** Ends the kept processes too. */
  @Override
  void close();

  /** Whether this launcher measures CPU time, memory and I/O as well as wall time. */
  boolean accountsFully();
}
