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
    Disturbance disturbance = Disturbance.of(result.header(), result.record().trials());
    List<String> parts = new ArrayList<>();
    if (disturbance.queueingShare() > 0) {
      parts.add(
          Math.round(100 * disturbance.queueingShare())
              + "% of the measured time was spent queueing for a CPU, and is left out");
    }
    if (disturbance.secondsWaited() >= NOTABLE_WAIT_SECONDS) {
      parts.add(
          "the slices waited "
              + Amounts.format(disturbance.secondsWaited(), "s")
              + " for quiet moments, which is left out");
    }
    if (disturbance.crowdedRounds() > 0) {
      parts.add(
          Words.count(disturbance.crowdedRounds(), "round")
              + " met a busy machine"
              + (disturbance.leavesRoundsOut()
                  ? ", and only the others count"
                  : ", but too little was undisturbed to leave any out"));
    }
    return parts.isEmpty()
        ? Optional.empty()
        : Optional.of("Other programs disturbed the trials: " + String.join("; ", parts) + ".");
  }
}
