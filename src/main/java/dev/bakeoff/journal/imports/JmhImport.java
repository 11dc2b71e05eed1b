package dev.bakeoff.journal.imports;

import dev.bakeoff.model.BadInput;
import dev.bakeoff.model.Json;
import dev.bakeoff.model.Lineup;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Node;
import dev.bakeoff.model.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JMH's {@code -rf json}. A fork is one sample. */
final class JmhImport {
  private JmhImport() {}

  static boolean recognises(Node json) {
    return json.value() instanceof List
        && json.items().stream().anyMatch(item -> item.get("primaryMetric").isPresent());
  }

  static List<Series> read(Node json) {
    boolean severalModes =
        json.items().stream().map(item -> item.get("mode").text()).distinct().count() > 1;
    return json.items().stream().map(item -> series(item, severalModes)).toList();
  }

  private static Series series(Node benchmark, boolean namesMode) {
    Map<String, String> parameters = benchmark.get("params").textsByKey();
    String name =
        benchmark.get("benchmark").text()
            + (parameters.isEmpty() ? "" : " (" + Lineup.label(parameters) + ")")
            + (namesMode ? " " + benchmark.get("mode").text() : "");
    Node score = benchmark.get("primaryMetric");
    Unit unit = Unit.parse(score.get("scoreUnit").text());
    Metric metric =
        benchmark.get("mode").text().equals("thrpt")
            ? new Metric("throughput", unit.base(), Metric.Better.HIGHER, false)
            : new Metric(Series.TIME.name(), unit.base(), Metric.Better.LOWER, false);
    int iterations = (int) benchmark.get("measurementIterations").numberOr(1);
    List<double @Nullable []> forks = new ArrayList<>();
    score.get("rawData").items().forEach(fork -> forks.add(Series.numbers(fork, iterations)));
    score
        .get("rawDataHistogram")
        .items()
        .forEach(
            fork ->
                forks.add(fork.items().stream().mapToDouble(JmhImport::histogramMean).toArray()));
    if (forks.size() < Math.max(1, benchmark.get("forks").numberOr(1)) || forks.contains(null)) {
      Node percentiles = score.get("scorePercentiles");
      Node figures =
          new Node(
              "score",
              Json.object(
                  "mean",
                  score.get("score").value(),
                  "median",
                  percentiles.get("50.0").value(),
                  "min",
                  percentiles.get("0.0").value(),
                  "max",
                  percentiles.get("100.0").value()));
      return Series.summarised(name, metric, figures, unit.factor(), "JMH's -rf json");
    }
    if (forks.size() == 1) {
      return Series.alone(
              name, metric, Arrays.stream(forks.get(0)).map(value -> value * unit.factor()))
          .inOneProcess("Run JMH with -f 5 or more.");
    }
    return Series.alone(
        name,
        metric,
        forks.stream()
            .mapToDouble(fork -> Arrays.stream(fork).average().orElse(0) * unit.factor()));
  }

  /** An iteration in sample mode is a list of values with their counts. */
  private static double histogramMean(Node iteration) {
    double sum = 0;
    double count = 0;
    for (Node bucket : iteration.items()) {
      double[] pair = Series.numbers(bucket, 2);
      if (pair == null) {
        throw new BadInput("\"rawDataHistogram\" is malformed");
      }
      sum += pair[0] * pair[1];
      count += pair[1];
    }
    return sum / Math.max(1, count);
  }
}
