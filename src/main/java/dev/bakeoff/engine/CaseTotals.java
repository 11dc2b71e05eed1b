package dev.bakeoff.engine;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The running totals of one case. */
final class CaseTotals {
  private final List<String> names;
  private final List<Trial> trials = new ArrayList<>();
  private final int[] counts;
  private final double[] spent;
  private final boolean[] out;

  CaseTotals(CaseRecord earlier) {
    names = earlier.header().names();
    counts = new int[names.size()];
    spent = new double[names.size()];
    out = new boolean[names.size()];
    earlier.trials().forEach(this::add);
  }

  void add(Trial trial) {
    int contender = names.indexOf(trial.contender());
    trials.add(trial);
    counts[contender]++;
    spent[contender] += trial.elapsed();
    out[contender] |= !trial.outcome().ok();
  }

  String name(int contender) {
    return names.get(contender);
  }

  List<Trial> trials() {
    return Collections.unmodifiableList(trials);
  }

  /** The indexes of the contenders still in the race. */
  List<Integer> ranked() {
    List<Integer> ranked = new ArrayList<>();
    for (int i = 0; i < out.length; i++) {
      if (!out[i]) {
        ranked.add(i);
      }
    }
    return ranked;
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
    return ranked().stream().mapToInt(this::count).min().orElse(0);
  }

  double spentEach() {
    return ranked().stream().mapToDouble(this::spent).average().orElse(0);
  }

  Progress.Position position(int caseIndex, StoppingRule rule) {
    List<Integer> ranked = ranked();
    double seconds = ranked.stream().mapToDouble(this::spent).sum();
    int done = ranked.stream().mapToInt(this::count).sum();
    double each = seconds / Math.max(1, done);
    return new Progress.Position(
        caseIndex,
        completeRounds(),
        seconds,
        Math.max(0, (rule.mostRounds(each) * ranked.size() - done) * each));
  }
}
