package dev.bakeoff.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The trials of one case, in the order they ran.
 *
 * @param ending null if the run was killed or never got this far
 */
public record CaseRecord(CaseHeader header, List<Trial> trials, @Nullable Ending ending) {
  public boolean endedBy(Ending.Reason reason) {
    return ending != null && ending.reason() == reason;
  }

  public boolean finished() {
    return ending != null && ending.reason() != Ending.Reason.INTERRUPTED;
  }
}
