package dev.bakeoff.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The trials of one case, in the order they ran.
 *
 * @param ending null if the run was killed or never got this far, or if the builds are identical
 */
public record CaseRecord(
    CaseHeader header, List<Trial> trials, @Nullable Ending ending, Profiles profiles) {
  /** A case that has not been profiled. */
  public CaseRecord(CaseHeader header, List<Trial> trials, @Nullable Ending ending) {
    this(header, trials, ending, Profiles.NONE);
  }

  public CaseRecord with(CaseHeader other) {
    return new CaseRecord(other, trials, ending, profiles);
  }

  public CaseRecord with(Profiles other) {
    return new CaseRecord(header, trials, ending, other);
  }

  public boolean endedBy(Ending.Reason reason) {
    return ending != null && ending.reason() == reason;
  }

  public boolean finished() {
    return header.identical()
        || (ending != null
            && !endedBy(Ending.Reason.INTERRUPTED)
            && !endedBy(Ending.Reason.CUT_SHORT));
  }

  /** Whether rounds were added after its results could be seen, by someone who chose to go on. */
  public boolean extended() {
    return trials.stream().anyMatch(trial -> trial.outcome().is(Fact.EXTENSION));
  }

  /** The order that was really used, which may not be the one that was asked for. */
  public Order order() {
    if (!header.interleaved()) {
      return Order.BLOCKS;
    }
    return trials.stream().anyMatch(trial -> trial.outcome().get(Fact.SLICES).isPresent())
        ? Order.SLICES
        : Order.ROUNDS;
  }
}
