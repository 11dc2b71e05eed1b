package dev.bakeoff.engine;

import java.util.Optional;

/** Whether a case is to run in slices, and how to tell whether it can. */
public record Slicing(Wish wish, SlicePolicy policy) {
  public static final Slicing NEVER =
      new Slicing(Wish.WHOLE_TRIALS, pilots -> Optional.of("this kind of contender has none"));

  /** Who wants slices. */
  public enum Wish {
    WHOLE_TRIALS,
    /** They are the kind's default, so doing without them is only mentioned. */
    USUAL,
    /** The user asked for them, so doing without them is a caveat. */
    ASKED
  }
}
