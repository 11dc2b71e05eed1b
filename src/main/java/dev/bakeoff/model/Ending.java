package dev.bakeoff.model;

import java.util.List;
import java.util.Map;

/**
 * Why a case stopped, and what was noticed about it as a whole.
 *
 * @param slicesWouldApply whether it ran in whole trials, though it looks as if slices would suit
 *     it
 * @param outputs in a shard, digests of the outputs that the others had to match, by what gave them
 */
public record Ending(
    Reason reason, List<Caveat> caveats, boolean slicesWouldApply, Map<String, String> outputs) {
  public Ending(Reason reason, List<Caveat> caveats, boolean slicesWouldApply) {
    this(reason, caveats, slicesWouldApply, Map.of());
  }

  public Ending(Reason reason, List<Caveat> caveats) {
    this(reason, caveats, false);
  }

  /** {@code SETTLED} is an early look, whose wider intervals are the ones to report. */
  public enum Reason {
    SETTLED,
    BUDGET,
    RUNS,
    NO_CONTENDERS,
    /** It was still open when the study's time was up, and every case had its fewest rounds. */
    TIME_LIMIT,
    /** The time was up before every case had its fewest rounds, so the study is unfinished. */
    CUT_SHORT,
    INTERRUPTED
  }
}
