package dev.bakeoff.report;

import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Disturbance;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says how much of a case was left out because other programs disturbed it. */
public final class DisturbanceNote {
  /** A quiet machine holds turns back for moments too. */
  private static final double NOTABLE_WAIT_SECONDS = 1;

  private DisturbanceNote() {}

  public static Optional<String> of(CaseResult result) {
    return ofAll(List.of(result));
  }

  /** One note for these cases together, as an overview needs. */
  public static Optional<String> ofAll(List<CaseResult> cases) {
    double mostQueueing = 0;
    double waited = 0;
    int leftOut = 0;
    int keptCrowded = 0;
    for (CaseResult result : cases) {
      Disturbance found = Disturbance.of(result.header(), result.record().trials());
      mostQueueing = Math.max(mostQueueing, found.queueingShare());
      waited += found.secondsWaited() >= NOTABLE_WAIT_SECONDS ? found.secondsWaited() : 0;
      leftOut += found.leavesRoundsOut() ? found.crowdedRounds() : 0;
      keptCrowded += found.leavesRoundsOut() ? 0 : found.crowdedRounds();
    }
    List<String> parts = new ArrayList<>();
    if (mostQueueing > 0) {
      parts.add(
          (cases.size() > 1 ? "up to " : "")
              + Math.round(100 * mostQueueing)
              + (cases.size() > 1 ? "% of a case's" : "% of the")
              + " measured time was spent queueing for a CPU, and is left out");
    }
    if (waited > 0) {
      parts.add("the slices waited " + Amounts.format(waited, "s") + " for quiet moments");
    }
    if (leftOut > 0) {
      parts.add(Words.count(leftOut, "round") + " met a busy machine, and only the others count");
    }
    if (keptCrowded > 0) {
      parts.add(
          Words.count(keptCrowded, leftOut > 0 ? "other round" : "round")
              + " met a busy machine, but too little was undisturbed to leave "
              + (leftOut > 0 ? "those out" : "any out"));
    }
    return parts.isEmpty()
        ? Optional.empty()
        : Optional.of("Other programs disturbed the trials: " + String.join("; ", parts) + ".");
  }
}
