package dev.bakeoff.stats;

import dev.bakeoff.model.Metric;
import java.util.HashMap;
import java.util.Map;

/**
 * The error of a sum of log ratios whose cases share their rounds. A round's process or layout
 * moves many benchmarks at once, so their errors do not average out. The round is therefore the
 * sample: all the cases' deviations in it are added up before they are squared. If every case has
 * every round, this is Student's interval on the rounds' own sums.
 */
final class SharedRounds {
  /** By round, the sum of its deviations, each scaled to its part in its case's standard error. */
  private final Map<Integer, Double> deviations = new HashMap<>();

  /** By round, how far it could move the sum. One that few cases reached counts for less. */
  private final Map<Integer, Double> weights = new HashMap<>();

  /**
   * Adds a case in which the two have a ratio. {@code sign} is -1 if that counts as its inverse.
   */
  void add(CaseResult result, ContenderResult baseline, ContenderResult contender, int sign) {
    Metric metric = result.primary();
    Samples logs = result.judge().samples(baseline, contender, metric).logs();
    if (result.judge().paired()) {
      add(logs.differences(), logs.rounds, sign);
    } else {
      add(logs.baseline, baseline.rounds(metric), -sign);
      add(logs.contender, contender.rounds(metric), sign);
    }
  }

  private void add(double[] values, int[] rounds, int sign) {
    Sample sample = Sample.of(values);
    int size = sample.size();
    for (int i = 0; size > 1 && i < size; i++) {
      double deviation = sign * (values[i] - sample.mean()) / Math.sqrt(size * (size - 1.0));
      deviations.merge(rounds[i], deviation, Double::sum);
      weights.merge(rounds[i], Math.sqrt(sample.variance()) / size, Double::sum);
    }
  }

  /** The same sum, with the error and the degrees of freedom that the rounds give it. */
  Shift correct(Shift sum) {
    double effectiveRounds = Math.pow(sumOfPowers(weights, 2), 2) / sumOfPowers(weights, 4);
    return new Shift(
        sum.mean(),
        Math.sqrt(sumOfPowers(deviations, 2)),
        Math.max(1, effectiveRounds - 1),
        sum.size());
  }

  private static double sumOfPowers(Map<Integer, Double> byRound, int power) {
    return byRound.values().stream().mapToDouble(value -> Math.pow(value, power)).sum();
  }
}
