package dev.bakeoff.cli;

import dev.bakeoff.model.Trial;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * Each contender's running ratio to the baseline, kept cheaply enough to update after every round.
 */
final class RatiosSoFar {
  private static final int BASELINE = 0;

  private final String metric;
  private final Map<Integer, DoubleSummaryStatistics> logs = new LinkedHashMap<>();
  private int seen;

  RatiosSoFar(String metric) {
    this.metric = metric;
  }

  /** Takes all of a case's trials, and looks only at the rounds that it has not seen. */
  void update(List<Trial> trials) {
    List<Trial> unseen = trials.subList(seen, trials.size());
    Map<Integer, Double> baseline = new HashMap<>();
    unseen.stream()
        .filter(trial -> trial.contender() == BASELINE)
        .forEach(trial -> baseline.put(trial.round(), log(trial)));
    for (Trial trial : unseen) {
      // Either of the two may have been dropped, and only rounds that both have are comparable.
      Double base = baseline.get(trial.round());
      if (base != null && trial.contender() != BASELINE) {
        logs.computeIfAbsent(trial.contender(), id -> new DoubleSummaryStatistics())
            .accept(log(trial) - base);
      }
    }
    seen = trials.size();
  }

  /** One failure, or a value that has no logarithm, leaves a contender without a ratio. */
  private double log(Trial trial) {
    return trial.outcome().values().entrySet().stream()
        .filter(value -> value.getKey().name().equals(metric) && trial.outcome().ok())
        .mapToDouble(value -> Math.log(value.getValue()))
        .findFirst()
        .orElse(Double.NaN);
  }

  /** Empty for the baseline, and before both have a figure. */
  OptionalDouble of(int contender) {
    DoubleSummaryStatistics own = logs.get(contender);
    return own != null && Double.isFinite(own.getAverage())
        ? OptionalDouble.of(Math.exp(own.getAverage()))
        : OptionalDouble.empty();
  }
}
