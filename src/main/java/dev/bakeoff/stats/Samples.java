package dev.bakeoff.stats;

import dev.bakeoff.model.Metric;
import java.util.Arrays;

/** Two contenders' values of one metric; when paired, equal indexes are the same round. */
final class Samples {
  final double[] baseline;
  final double[] contender;

  private Samples(double[] baseline, double[] contender) {
    this.baseline = baseline;
    this.contender = contender;
  }

  static Samples unpaired(ContenderResult baseline, ContenderResult contender, Metric metric) {
    return new Samples(baseline.values(metric), contender.values(metric));
  }

  /** Keeps the rounds in which both have the metric. */
  static Samples paired(ContenderResult baseline, ContenderResult contender, Metric metric) {
    int rounds = Math.min(baseline.trials().size(), contender.trials().size());
    double[] first = new double[rounds];
    double[] second = new double[rounds];
    int count = 0;
    for (int i = 0; i < rounds; i++) {
      Double a = baseline.trials().get(i).outcome().values().get(metric);
      Double b = contender.trials().get(i).outcome().values().get(metric);
      if (a != null && b != null) {
        first[count] = a;
        second[count++] = b;
      }
    }
    return new Samples(Arrays.copyOf(first, count), Arrays.copyOf(second, count));
  }

  int size() {
    return Math.min(baseline.length, contender.length);
  }

  boolean positive() {
    return isPositive(baseline) && isPositive(contender);
  }

  static boolean isPositive(double[] values) {
    return Arrays.stream(values).allMatch(value -> value > 0);
  }

  Samples logs() {
    return new Samples(
        Arrays.stream(baseline).map(Math::log).toArray(),
        Arrays.stream(contender).map(Math::log).toArray());
  }

  double[] differences() {
    double[] differences = new double[size()];
    Arrays.setAll(differences, i -> contender[i] - baseline[i]);
    return differences;
  }
}
