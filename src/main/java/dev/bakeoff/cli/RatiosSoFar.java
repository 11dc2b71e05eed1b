package dev.bakeoff.cli;

import dev.bakeoff.model.Trial;
import java.util.DoubleSummaryStatistics;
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

  /** Takes all of a case's trials, and looks only at those that it has not seen. */
  void update(List<Trial> trials) {
    for (Trial trial : trials.subList(seen, trials.size())) {
      DoubleSummaryStatistics own =
          logs.computeIfAbsent(trial.contender(), id -> new DoubleSummaryStatistics());
      // One failure, or a value that has no logarithm, leaves the contender without a ratio.
      trial.outcome().values().entrySet().stream()
          .filter(value -> value.getKey().name().equals(metric) && trial.outcome().ok())
          .findFirst()
          .ifPresentOrElse(
              value -> own.accept(Math.log(value.getValue())), () -> own.accept(Double.NaN));
    }
    seen = trials.size();
  }

  /** Empty for the baseline, and before both have a figure. */
  OptionalDouble of(int contender) {
    DoubleSummaryStatistics own = logs.get(contender);
    DoubleSummaryStatistics base = logs.get(BASELINE);
    double log =
        own == null || base == null || contender == BASELINE
            ? Double.NaN
            : own.getAverage() - base.getAverage();
    return Double.isFinite(log) ? OptionalDouble.of(Math.exp(log)) : OptionalDouble.empty();
  }
}
