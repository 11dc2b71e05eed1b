package dev.bakeoff.stats;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Trial;
import java.util.Arrays;
import java.util.List;

/** Two contenders' values of one metric; when paired, equal indexes are the same round. */
final class Samples {
  final double[] baseline;
  final double[] contender;

  /** The number of each pair's round; empty unless paired. */
  final int[] rounds;

  private Samples(double[] baseline, double[] contender, int[] rounds) {
    this.baseline = baseline;
    this.contender = contender;
    this.rounds = rounds;
  }

  static Samples unpaired(ContenderResult baseline, ContenderResult contender, Metric metric) {
    return new Samples(baseline.values(metric), contender.values(metric), new int[0]);
  }

  /** Keeps the rounds in which both have the metric. Either may lack any round. */
  static Samples paired(ContenderResult baseline, ContenderResult contender, Metric metric) {
    List<Trial> others = contender.trials();
    int most = Math.min(baseline.trials().size(), others.size());
    double[] first = new double[most];
    double[] second = new double[most];
    int[] rounds = new int[most];
    int count = 0;
    int next = 0;
    for (Trial trial : baseline.trials()) {
      while (next < others.size() && others.get(next).round() < trial.round()) {
        next++;
      }
      if (next < others.size() && others.get(next).round() == trial.round()) {
        Double a = baseline.value(trial, metric);
        Double b = contender.value(others.get(next++), metric);
        if (a != null && b != null) {
          first[count] = a;
          second[count] = b;
          rounds[count++] = trial.round();
        }
      }
    }
    return new Samples(
        Arrays.copyOf(first, count), Arrays.copyOf(second, count), Arrays.copyOf(rounds, count));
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
        Arrays.stream(contender).map(Math::log).toArray(),
        rounds);
  }

  double[] differences() {
    double[] differences = new double[size()];
    Arrays.setAll(differences, i -> contender[i] - baseline[i]);
    return differences;
  }
}
