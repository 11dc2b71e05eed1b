package dev.bakeoff.stats;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.StudyHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * How many rounds would settle a finished run: its gate if it has one, and otherwise its verdicts.
 * An extended run is judged more strictly, so a case that has its answer may need rounds to keep
 * it.
 *
 * @param inDoubt how many cases are undecided
 * @param inReach how many of those have a need that can be told
 */
public record Forecast(List<Need> needs, int inDoubt, int inReach) {
  /** Fewer rounds than this tell little of the spread. */
  private static final int FEWEST_ROUNDS = 6;

  /** As a multiple of the rounds so far. The need grows without bound near a tie or a limit. */
  private static final int FURTHEST = 30;

  /** Just the rounds that today's estimate needs would settle it only half of the time. */
  private static final double SPARE = 2;

  /** {@code rounds} is a total, as {@code -r} is. */
  public record Need(CaseResult result, long rounds) {
    public int roundsSoFar() {
      return result.contenders().rounds();
    }
  }

  /** Empty if nothing is in doubt that more rounds would settle. */
  public static Optional<Forecast> of(Analysis analysis) {
    RegressionGate gate = analysis.gate();
    StudyHeader study = analysis.run().study();
    int inDoubt = (int) analysis.cases().stream().filter(Forecast::isUndecided).count();
    if (analysis.bisection() != null
        || study.shard() != null
        || !analysis.run().cases().stream().allMatch(CaseRecord::finished)
        || (gate == null ? inDoubt == 0 : !gate.lacksOnlyRounds())) {
      return Optional.empty();
    }
    List<Need> needs = new ArrayList<>();
    int inReach = 0;
    int openToGate = 0;
    for (CaseResult result : analysis.cases()) {
      int rounds = result.contenders().rounds();
      CaseResult strict = result.asIfExtended(study);
      double more =
          gate == null
              ? strict.duels().stream()
                  .mapToLong(it -> requireNonNullElse(it.roundsNeeded(), 0L))
                  .max()
                  .orElse(0)
              : RegressionGate.roundsNeeded(
                  strict, study.with(new Gate(gate.limits(), false, false)));
      if (more == 0 || rounds == 0 || result.has(CaveatCode.MACHINES_DISAGREE)) {
        continue;
      }
      openToGate++;
      if (rounds >= FEWEST_ROUNDS && more <= FURTHEST * rounds) {
        needs.add(new Need(result, rounds + (long) Math.ceil(SPARE * more)));
        inReach += gate != null || isUndecided(result) ? 1 : 0;
      } else if (gate != null) {
        // A gate must be answered, so it is worth a try even without a forecast.
        needs.add(new Need(result, 2L * Math.max(rounds, FEWEST_ROUNDS)));
      }
    }
    return Optional.of(new Forecast(needs, gate == null ? inDoubt : openToGate, inReach))
        .filter(forecast -> gate == null ? forecast.inReach > 0 : !needs.isEmpty());
  }

  private static boolean isUndecided(CaseResult result) {
    return !result.record().endedBy(Ending.Reason.SETTLED)
        && result.decider().filter(duel -> duel.verdict() == Verdict.UNDECIDED).isPresent();
  }

  public double most(ToDoubleFunction<Need> figure) {
    return needs.stream().mapToDouble(figure).max().orElseThrow();
  }
}
