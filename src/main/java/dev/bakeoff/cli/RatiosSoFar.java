package dev.bakeoff.cli;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Trial;
import dev.bakeoff.stats.Difference;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Each contender's running ratio to the baseline, kept cheaply enough to update after every round.
 */
final class RatiosSoFar {
  private static final int BASELINE = 0;

  private final String metric;
  private final Map<Integer, DoubleSummaryStatistics> logs = new LinkedHashMap<>();
  private int seen;
  private @Nullable Metric measured;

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
    for (Map.Entry<Metric, Double> value : trial.outcome().values().entrySet()) {
      if (value.getKey().name().equals(metric) && trial.outcome().ok()) {
        measured = value.getKey();
        return Math.log(value.getValue());
      }
    }
    return Double.NaN;
  }

  /** Empty for the baseline, and before both have a figure. */
  Optional<Difference> of(int contender) {
    DoubleSummaryStatistics own = logs.get(contender);
    return own != null && measured != null && Double.isFinite(own.getAverage())
        ? Optional.of(Difference.ofRatio(Math.exp(own.getAverage()), measured))
        : Optional.empty();
  }
}
