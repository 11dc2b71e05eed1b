package dev.bakeoff.engine;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.stats.Agreement;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.ContenderResults;
import dev.bakeoff.stats.Race;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Decides between two rounds of a case who sits out the next. It decides afresh each time, so a
 * contender comes back if the leader that beat it fails or falls behind, or if a resumed run's rule
 * needs it.
 */
final class Dropping {
  /** A case that has taken less gives everyone the kind's fewest rounds, for better figures. */
  private static final double SECONDS_WORTH_SAVING = 10;

  private final StoppingRule rule;
  private final CaseHeader header;
  private final StudyHeader study;
  private final CaseTotals totals;
  private int rankedAtLastReview = -1;
  private boolean unrecorded;

  Dropping(StoppingRule rule, CaseHeader header, StudyHeader study, CaseTotals totals) {
    this.rule = rule;
    this.header = header;
    this.study = study;
    this.totals = totals;
  }

  /** Call this before each round. To call it twice does no harm. */
  void review() {
    if (header.contenders().size() < Race.FEWEST_CONTENDERS || !totals.isBetweenRounds()) {
      return;
    }
    int rounds = totals.completeRounds();
    int ranked = totals.ranked().size();
    boolean mayLeave =
        Race.isLook(rounds)
            && (rounds >= rule.minRounds() || totals.spentEach() * ranked >= SECONDS_WORTH_SAVING);
    List<Integer> before = totals.dropped();
    if (mayLeave || (ranked != rankedAtLastReview && !before.isEmpty())) {
      List<Integer> after = rounds < rule.fullRounds() ? List.of() : hopeless();
      unrecorded |= !after.equals(before);
      totals.drop(after, rounds);
    }
    rankedAtLastReview = ranked;
  }

  /** The first trial after a change tells the journal of it. */
  Outcome noted(Outcome outcome) {
    Outcome noted = unrecorded ? outcome.with(Fact.DROPPED, totals.dropped()) : outcome;
    unrecorded = false;
    return noted;
  }

  private List<Integer> hopeless() {
    ContenderResults contenders =
        ContenderResults.of(header, totals.trials(), study.primaryOf(header));
    Metric primary = contenders.metric(study.primaryOf(header)).orElse(null);
    // An exact metric is known after one round, so the later ones are for the other metrics.
    if (primary == null || primary.exact()) {
      return List.of();
    }
    List<ContenderResult> ranked = contenders.ranked();
    List<ContenderResult> bestFirst = contenders.bestFirst(primary);
    Set<String> leaving = Race.beaten(bestFirst, bestFirst, primary, rule.margin());
    // A stream that is far behind at its end may still have the best first event.
    if (leaving.isEmpty()
        || Agreement.beside(
                primary.name(), new CaseRecord(header, totals.trials(), null), contenders)
            .isPresent()) {
      return List.of();
    }
    leaving.removeAll(rule.neededByGate(header, totals.trials(), study));
    // The verdict gives the winner's lead over the runner-up, so that one stays too.
    bestFirst.stream()
        .sorted(Comparator.comparingInt(each -> -each.lastRound()))
        .limit(2)
        .forEach(each -> leaving.remove(each.name()));
    // Every ratio is against the baseline, so it stays until those who remain have their verdicts.
    List<ContenderResult> staying =
        ranked.stream().filter(each -> !leaving.contains(each.name())).toList();
    if (!contenders.areDecided(ranked.get(0), staying, primary, rule.margin())) {
      leaving.remove(ranked.get(0).name());
    }
    return IntStream.range(0, contenders.all().size())
        .filter(id -> leaving.contains(contenders.all().get(id).name()))
        .boxed()
        .toList();
  }
}
