package dev.bakeoff.report;

import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Spec;
import dev.bakeoff.model.Trial;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResults;
import dev.bakeoff.stats.Forecast;
import dev.bakeoff.stats.Verdict;
import dev.bakeoff.text.Amounts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A report's one piece of advice on what would settle its doubt. It raises the limit that the run
 * went by, and the sentence and the flags have the same figure.
 *
 * @param flags what {@code --resume} takes to do as the sentence says
 */
public record Advice(String sentence, List<String> flags) {
  /** A time that is rounded up once, so that a sentence and a flag agree on it. */
  public record Time(long count, boolean inMinutes) {
    public static Time atLeast(double seconds) {
      return new Time((long) Math.ceil(seconds < 120 ? seconds : seconds / 60), seconds >= 120);
    }

    public String asFlag() {
      return count + (inMinutes ? "m" : "s");
    }

    String inWords() {
      return count + (inMinutes ? " min" : " s");
    }
  }

  /** The advice as a report gives it, with a better order of trials if there is one. */
  public static Optional<String> paragraph(Analysis analysis) {
    Optional<String> more = of(analysis).map(Advice::sentence);
    boolean inDoubt =
        analysis.bisection() == null
            ? more.isPresent() || analysis.gate() == null
            : !analysis.bisection().tasks().isEmpty();
    if (!inDoubt || analysis.cases().stream().noneMatch(Advice::wantsSlices)) {
      return more;
    }
    return Optional.of(
        more.map(sentence -> sentence + " Or try").orElse("Try")
            + " --order slices: the contenders then take turns every few milliseconds, which"
            + " cancels most of the machine's noise.");
  }

  private static boolean wantsSlices(CaseResult result) {
    Ending ending = result.record().ending();
    return ending != null
        && ending.slicesWouldApply()
        && result
            .decider()
            .filter(duel -> duel.verdict() == Verdict.UNDECIDED && duel.interval() != null)
            .isPresent();
  }

  public static Optional<Advice> of(Analysis analysis) {
    return Forecast.of(analysis).map(forecast -> of(analysis, forecast));
  }

  private static Advice of(Analysis analysis, Forecast forecast) {
    Map<String, Spec.Limit> limits = analysis.run().provenance().spec().limits();
    Spec.Limit timeLimit = limits.get("time-limit");
    Spec.Limit budget = limits.get("budget");
    String outcome = outcome(analysis, forecast);
    List<String> flags = new ArrayList<>();
    String sentence = null;
    if (goesByRounds(analysis, limits)) {
      long rounds = (long) forecast.most(Forecast.Need::rounds);
      double seconds = analysis.cases().stream().mapToDouble(it -> secondsTo(rounds, it)).sum();
      flags.addAll(List.of("-r", Long.toString(rounds)));
      sentence =
          "About "
              + Amounts.grouped(rounds)
              + " rounds in all"
              // Imported samples have no time of their own, and a time limit gets its own figure.
              + (seconds > 0 && timeLimit == null
                  ? " (" + Amounts.roughly(seconds) + " more)"
                  : "");
    } else if (budget != null || timeLimit == null) {
      double least = budget == null ? 1 : budget.amount() + 1;
      Time each = Time.atLeast(Math.max(least, forecast.most(Advice::budgetFor)));
      flags.addAll(List.of("--budget", each.asFlag()));
      sentence = "A budget of about " + each.inWords() + " for each contender";
    }
    // A suite or a study file keeps its time limit beside a new number of rounds, so that grows
    // too. Journals do not time the builds, so the limit grows as the rounds do.
    if (timeLimit != null) {
      double growth = forecast.most(need -> (double) need.rounds() / need.roundsSoFar());
      // The trials of a resumed run may have taken longer than any one limit allowed.
      double soFar =
          Math.max(
              timeLimit.amount(),
              analysis.run().cases().stream()
                  .flatMap(each -> each.trials().stream())
                  .mapToDouble(Trial::elapsed)
                  .sum());
      Time all = Time.atLeast(soFar * Math.max(2, growth));
      flags.addAll(List.of("--time-limit", all.asFlag()));
      sentence =
          sentence == null
              ? "A time limit of about " + all.inWords()
              : sentence + ", within a time limit of " + all.inWords() + ",";
    }
    return new Advice(sentence + outcome, flags);
  }

  private static String outcome(Analysis analysis, Forecast forecast) {
    int inReach = forecast.inReach();
    boolean all = inReach == forecast.inDoubt();
    if (analysis.gate() != null) {
      return (all ? " would probably" : " might") + " settle the gate.";
    }
    String cases = inReach == 1 && all ? "undecided case" : forecast.inDoubt() + " undecided cases";
    return " would probably settle "
        + (analysis.cases().size() == 1 ? "it" : (all ? "" : inReach + " of ") + "the " + cases)
        + ".";
  }

  /**
   * Time cannot lift a limit on rounds. Otherwise it is the better unit for several cases, since it
   * leaves the settled ones alone, and for a field, since -r brings the dropped contenders back.
   */
  private static boolean goesByRounds(Analysis analysis, Map<String, Spec.Limit> limits) {
    ContenderResults first = analysis.cases().get(0).contenders();
    return limits.containsKey(Spec.RUNS)
        || limits.containsKey("max-runs")
        || analysis.cases().stream().allMatch(each -> each.contenders().secondsPerRound() == 0)
        || analysis.cases().stream().anyMatch(each -> each.record().endedBy(Ending.Reason.RUNS))
        || (analysis.cases().size() == 1 && limits.isEmpty() && first.dropped().isEmpty());
  }

  private static double secondsTo(long rounds, CaseResult result) {
    return result.contenders().ranked().stream()
        .mapToDouble(
            each ->
                Math.max(0, rounds - each.lastRound())
                    * each.trials().stream().mapToDouble(Trial::elapsed).average().orElse(0))
        .sum();
  }

  /** The contenders pool their budgets, which count what they have spent already. */
  private static double budgetFor(Forecast.Need need) {
    ContenderResults contenders = need.result().contenders();
    double spent =
        contenders.ranked().stream()
            .flatMap(each -> each.trials().stream())
            .mapToDouble(Trial::elapsed)
            .sum();
    double more = (double) (need.rounds() - need.roundsSoFar()) * contenders.secondsPerRound();
    return (spent + more) / contenders.ranked().size();
  }
}
