package dev.bakeoff.engine;

import dev.bakeoff.model.Outcome;
import java.util.List;
import java.util.Optional;

/** A kind's judgement of whether slices would measure one case truly. */
public interface SlicePolicy {
  /**
   * Trials that are run only to find that out. Each list has an outcome for each contender still
   * ranked.
   */
  interface Pilots {
    /** A whole trial of each. A contender that fails here is out, and is left out of the list. */
    List<Outcome> whole();

    /** A trial of each in slices, with no other alive. */
    List<Outcome> eachAlone();

    /** A round in slices. */
    List<Outcome> together();
  }

  /** Why slices would mislead, as a clause such as "the commands wait"; empty if they would not. */
  Optional<String> obstacle(Pilots pilots);

  /** Whether to suggest slices after these whole trials, given for each ranked contender. */
  default boolean wouldApply(List<List<Outcome>> trials) {
    return false;
  }
}
