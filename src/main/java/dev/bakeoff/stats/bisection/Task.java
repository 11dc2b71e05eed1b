package dev.bakeoff.stats.bisection;

import dev.bakeoff.model.History;
import dev.bakeoff.stats.CaseResult;
import java.util.List;
import java.util.function.Predicate;

/**
 * What a bisection has to do.
 *
 * @param commits those to race, the oldest first. To enter a merge: its parent, and itself
 * @param suspects how many commits may have made the change that it is about
 */
public record Task(Kind kind, int caseIndex, List<History.Entry> commits, int suspects) {
  /** The purposes of a task. */
  public enum Kind {
    /** Tell whether the ends of the range, or of a branch, differ at all. */
    COMPARE_ENDS,
    /** Tell which of two ends the commit between them resembles. */
    SPLIT,
    CONFIRM,
    /** Record the history of each branch that a merge brought in. */
    ENTER_MERGE
  }

  /** When its race has had enough rounds. */
  public Predicate<CaseResult> question(int fewestRounds) {
    return result -> RaceResult.of(result).isAnswered(fewestRounds, kind == Kind.CONFIRM);
  }

  /** About how many races it takes from here to a confirmed commit. */
  public int racesLeft() {
    int halvings = Integer.SIZE - Integer.numberOfLeadingZeros(suspects - 1);
    return halvings + (kind == Kind.COMPARE_ENDS ? 2 : 1);
  }
}
