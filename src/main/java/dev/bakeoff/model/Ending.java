package dev.bakeoff.model;

import java.util.List;

/** Why a case stopped, and what was noticed about it as a whole. */
public record Ending(Reason reason, List<Caveat> caveats) {
  /** {@code SETTLED} is an early look, whose wider intervals are the ones to report. */
  public enum Reason {
    SETTLED,
    BUDGET,
    RUNS,
    NO_CONTENDERS,
    INTERRUPTED
  }
}
