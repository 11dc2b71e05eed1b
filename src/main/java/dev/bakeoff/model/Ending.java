package dev.bakeoff.model;

import java.util.List;

/**
 * Why a case stopped, and what was noticed about it as a whole.
 *
 * @param slicesWouldApply whether it ran in whole trials, though it looks as if slices would suit
 *     it
 */
public record Ending(Reason reason, List<Caveat> caveats, boolean slicesWouldApply) {
  public Ending(Reason reason, List<Caveat> caveats) {
    this(reason, caveats, false);
  }

  /** {@code SETTLED} is an early look, whose wider intervals are the ones to report. */
  public enum Reason {
    SETTLED,
    BUDGET,
    RUNS,
    NO_CONTENDERS,
    INTERRUPTED
  }
}
