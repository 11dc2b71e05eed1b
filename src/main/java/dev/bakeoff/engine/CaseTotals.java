package dev.bakeoff.engine;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Roster;
import dev.bakeoff.model.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The running totals of one case. */
final class CaseTotals {

  private final List<Trial> trials = new ArrayList<>();
  private final Roster roster;
  private final int[] counts;
  private final double[] spent;
  private final boolean[] out;
  private int fewest;

  CaseTotals(CaseRecord earlier) {
    int contenders = earlier.header().contenders().size();
    roster = new Roster(earlier.header());
    counts = new int[contenders];
    spent = new double[contenders];
    out = new boolean[contenders];
    // Nobody asks for the figure of one revision that has lost its rivals.
    fewest = earlier.header().comparesRevisions() ? Math.min(2, contenders) : 1;
    earlier.trials().forEach(this::add);
  }

  void add(Trial trial) {
    int contender = trial.contender();
    trials.add(trial);
    roster.add(trial);
    counts[contender]++;
    spent[contender] += trial.elapsed();
    out[contender] |= !trial.outcome().ok();
    // Nor does anyone ask for that of a benchmark which its rivals lack or skip.
    if (trial.outcome().get(Fact.ABSENCE).isPresent()) {
      fewest = Math.min(2, out.length);
    }
  }

  List<Trial> trials() {
    return Collections.unmodifiableList(trials);
  }

  /** The ids of the contenders that have not failed. */
  List<Integer> ranked() {
    List<Integer> ranked = new ArrayList<>();
    for (int i = 0; i < out.length; i++) {
      if (!out[i]) {
        ranked.add(i);
      }
    }
    return ranked;
  }

  /** Those of them that take part in the rounds. */
  List<Integer> running() {
    return ranked().stream().filter(contender -> !roster.isDropped(contender)).toList();
  }

  List<Integer> dropped() {
    return roster.dropped();
  }

  void drop(List<Integer> contenders, int round) {
    roster.drop(contenders, round);
  }

  boolean isWorthMeasuring() {
    return sum().ranked >= fewest;
  }

  boolean isOut(int contender) {
    return out[contender];
  }

  /** How many rounds lie behind it, with any that it sat out. */
  int count(int contender) {
    return roster.rounds(contender);
  }

  double spent(int contender) {
    return spent[contender];
  }

  int completeRounds() {
    return sum().rounds;
  }

  boolean isBetweenRounds() {
    int rounds = completeRounds();
    return running().stream().allMatch(contender -> count(contender) == rounds);
  }

  /** The dropped share in this, which leaves the rest of their budgets to the others. */
  double spentEach() {
    Sum sum = sum();
    return sum.seconds / Math.max(1, sum.ranked);
  }

  Progress.Position position(int caseIndex, StoppingRule rule) {
    Sum sum = sum();
    double each = sum.runningSeconds / Math.max(1, sum.trials);
    double theirBudget = rule.budget() * sum.ranked - (sum.seconds - sum.runningSeconds);
    double mostTrials =
        sum.running * rule.mostRounds(each, theirBudget / Math.max(1, sum.running))
            - sum.trialsBehind;
    return new Progress.Position(
        caseIndex, sum.rounds, sum.seconds, Math.max(0, mostTrials * each));
  }

  /** Over the contenders that have not failed. */
  private static final class Sum {
    int ranked;
    double seconds;

    // The rest are over those that take part in the rounds.
    int running;
    double runningSeconds;
    int trials;
    int trialsBehind;
    int rounds = Integer.MAX_VALUE;
  }

  /** This runs after every trial, so it is one plain loop. */
  private Sum sum() {
    Sum sum = new Sum();
    for (int i = 0; i < out.length; i++) {
      if (!out[i]) {
        sum.ranked++;
        sum.seconds += spent[i];
      }
      if (!out[i] && !roster.isDropped(i)) {
        sum.running++;
        sum.runningSeconds += spent[i];
        sum.trials += counts[i];
        sum.trialsBehind += count(i);
        sum.rounds = Math.min(sum.rounds, count(i));
      }
    }
    if (sum.running == 0) {
      // All who took part have failed, and any dropped ones come back after that round.
      sum.rounds = sum.ranked == 0 ? 0 : trials.get(trials.size() - 1).round();
    }
    return sum;
  }
}
