package dev.bakeoff.engine;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The running totals of one case. */
final class CaseTotals {

  private final List<Trial> trials = new ArrayList<>();
  private final int[] counts;
  private final double[] spent;
  private final boolean[] out;
  private final int fewest;

  CaseTotals(CaseRecord earlier) {
    int contenders = earlier.header().contenders().size();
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
    counts[contender]++;
    spent[contender] += trial.elapsed();
    out[contender] |= !trial.outcome().ok();
  }

  List<Trial> trials() {
    return Collections.unmodifiableList(trials);
  }

  /** The ids of the contenders still in the race. */
  List<Integer> ranked() {
    List<Integer> ranked = new ArrayList<>();
    for (int i = 0; i < out.length; i++) {
      if (!out[i]) {
        ranked.add(i);
      }
    }
    return ranked;
  }

  boolean isWorthMeasuring() {
    return sum().contenders >= fewest;
  }

  boolean isOut(int contender) {
    return out[contender];
  }

  int count(int contender) {
    return counts[contender];
  }

  double spent(int contender) {
    return spent[contender];
  }

  int completeRounds() {
    return sum().rounds;
  }

  double spentEach() {
    Sum sum = sum();
    return sum.seconds / Math.max(1, sum.contenders);
  }

  Progress.Position position(int caseIndex, StoppingRule rule) {
    Sum sum = sum();
    double each = sum.seconds / Math.max(1, sum.trials);
    return new Progress.Position(
        caseIndex,
        sum.rounds,
        sum.seconds,
        Math.max(0, (rule.mostRounds(each) * sum.contenders - sum.trials) * each));
  }

  /** Over the contenders still in the race. */
  private record Sum(int contenders, int trials, int rounds, double seconds) {}

  /** This runs after every trial, so it is one plain loop. */
  private Sum sum() {
    int contenders = 0;
    int done = 0;
    int rounds = Integer.MAX_VALUE;
    double seconds = 0;
    for (int i = 0; i < out.length; i++) {
      if (!out[i]) {
        contenders++;
        done += counts[i];
        rounds = Math.min(rounds, counts[i]);
        seconds += spent[i];
      }
    }
    return new Sum(contenders, done, contenders == 0 ? 0 : rounds, seconds);
  }
}
