package dev.bakeoff.importer;

import dev.bakeoff.io.Node;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.stats.ReportedSummary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the repetitions that a tool saved, or its summary of them, into samples. */
final class Repetitions {
  /** A verdict needs three samples, so fewer processes cannot be the samples themselves. */
  static final int FEWEST_PROCESSES = 3;

  private Repetitions() {}

  /** The numbers of a list; null unless they are all there. */
  static double @Nullable [] numbers(Node list, int expected) {
    List<Node> items = list.value() instanceof List ? list.items() : List.of();
    boolean whole =
        !items.isEmpty()
            && items.size() >= expected
            && items.stream().allMatch(item -> item.value() instanceof Number);
    return whole ? items.stream().mapToDouble(Node::number).toArray() : null;
  }

  /** NaN for what is absent or no number, such as the text "NaN" that JMH writes. */
  static double numberOrNan(Node node) {
    return node.value() instanceof Number ? node.number() : Double.NaN;
  }

  /** Each process's mean or, where there are too few processes, each repetition. */
  static double[] ofProcesses(List<double[]> processes) {
    return processes.size() < FEWEST_PROCESSES
        ? processes.stream().flatMapToDouble(Arrays::stream).toArray()
        : processes.stream()
            .flatMapToDouble(one -> Arrays.stream(one).average().stream())
            .toArray();
  }

  static List<Outcome> samples(Metric metric, double[] values) {
    return adding(List.of(), metric, values, 1);
  }

  /** Gives each sample in turn a value of one more metric. */
  static List<Outcome> adding(
      List<Outcome> samples, Metric metric, double[] values, double factor) {
    List<Outcome> all = new ArrayList<>(samples);
    for (int i = 0; i < values.length; i++) {
      if (i == all.size()) {
        all.add(Outcome.measured(Map.of()));
      }
      all.set(i, all.get(i).withValues(Map.of(metric, values[i] * factor)));
    }
    return all;
  }

  /** Reads {@code mean}, {@code median}, {@code stddev}, {@code min} and {@code max}. */
  static Outcome summary(Metric metric, Node figures, double count) {
    return new ReportedSummary(
            figures.get("mean").number(),
            numberOrNan(figures.get("median")),
            numberOrNan(figures.get("stddev")),
            numberOrNan(figures.get("min")),
            numberOrNan(figures.get("max")),
            count)
        .addTo(Outcome.measured(Map.of()), metric);
  }
}
