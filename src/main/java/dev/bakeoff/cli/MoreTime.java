package dev.bakeoff.cli;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Trial;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.stats.Verdict;
import java.util.List;
import java.util.OptionalDouble;

/** Estimates how long the rounds would take that a study had no time for. */
final class MoreTime {
  private MoreTime() {}

  /**
   * The seconds that every case needs for its fewest rounds; empty unless the study was cut short.
   */
  static OptionalDouble toFinish(List<CaseRecord> cases, int fewestRounds) {
    List<CaseRecord> unfinished =
        cases.stream().filter(each -> each.endedBy(Ending.Reason.CUT_SHORT)).toList();
    if (unfinished.isEmpty()) {
      return OptionalDouble.empty();
    }
    double usual = secondsPerTrial(cases).orElse(0);
    double seconds = 0;
    for (CaseRecord each : unfinished) {
      long missing = (long) fewestRounds * each.header().contenders().size() - each.trials().size();
      seconds += Math.max(0, missing) * secondsPerTrial(List.of(each)).orElse(usual);
    }
    return OptionalDouble.of(seconds);
  }

  /**
   * The seconds that should settle the cases that were open at the limit, as far as that can be
   * told; empty if they left nothing in doubt.
   */
  static OptionalDouble toSettle(Analysis analysis) {
    List<CaseResult> open =
        analysis.cases().stream()
            .filter(each -> each.record().endedBy(Ending.Reason.TIME_LIMIT))
            .toList();
    RegressionGate gate = analysis.gate();
    boolean gateOpen = gate != null && gate.decision() == RegressionGate.Decision.UNDECIDED;
    if (open.stream().noneMatch(each -> gateOpen || isUndecided(each))) {
      return OptionalDouble.empty();
    }
    double longest = 0;
    for (CaseResult each : open) {
      if (Sentences.isWorthGoingOn(each)) {
        double round = each.contenders().secondsPerRound();
        longest = Math.max(longest, (double) each.roundsNeededIfExtended() * round);
      }
    }
    // The open cases share the time equally, so each must be able to have as much as the longest.
    return OptionalDouble.of(longest * open.size());
  }

  private static boolean isUndecided(CaseResult result) {
    return result.decider().filter(duel -> duel.verdict() == Verdict.UNDECIDED).isPresent();
  }

  private static OptionalDouble secondsPerTrial(List<CaseRecord> cases) {
    return cases.stream()
        .flatMap(each -> each.trials().stream())
        .mapToDouble(Trial::elapsed)
        .average();
  }
}
