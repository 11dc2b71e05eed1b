package dev.bakeoff.journal.imports;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.model.BadInput;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Node;
import dev.bakeoff.model.Unit;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** pyperf's JSON. A process is one sample; warm-ups and calibration runs are left out. */
final class PyperfImport {
  private PyperfImport() {}

  static boolean recognises(Node json) {
    return json.get("benchmarks").value() instanceof List
        && json.get("benchmarks").items().stream().anyMatch(item -> item.get("runs").isPresent());
  }

  static List<Series> read(Node json) {
    return json.get("benchmarks").items().stream()
        .map(
            benchmark -> {
              Function<String, Node> metadata =
                  key ->
                      (benchmark.get("metadata").get(key).isPresent() ? benchmark : json)
                          .get("metadata")
                          .get(key);
              String name = metadata.apply("name").text();
              String unit =
                  Unit.parse(requireNonNullElse(metadata.apply("unit").textOrNull(), "second"))
                      .base();
              Metric metric =
                  unit.equals("s")
                      ? Series.TIME
                      : unit.equals("B") ? Metric.bytes("memory") : Metric.count("value");
              List<double[]> processes =
                  benchmark.get("runs").items().stream()
                      .map(
                          run ->
                              run.get("values").items().stream()
                                  .mapToDouble(Node::number)
                                  .toArray())
                      .filter(values -> values.length > 0)
                      .toList();
              if (processes.isEmpty()) {
                throw new BadInput(name + " has no values; pyperf's --output saves them");
              }
              return processes.size() == 1
                  ? Series.alone(name, metric, Arrays.stream(processes.get(0)))
                      .inOneProcess("Run pyperf with more --processes.")
                  : Series.alone(
                      name,
                      metric,
                      processes.stream()
                          .mapToDouble(values -> Arrays.stream(values).average().orElse(0)));
            })
        .toList();
  }
}
