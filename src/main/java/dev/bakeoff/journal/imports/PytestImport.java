package dev.bakeoff.journal.imports;

import dev.bakeoff.model.Node;
import java.util.Arrays;
import java.util.List;

/** pytest-benchmark's JSON. */
final class PytestImport {
  private PytestImport() {}

  static boolean recognises(Node json) {
    return json.get("benchmarks").value() instanceof List
        && json.get("benchmarks").items().stream().anyMatch(item -> item.get("stats").isPresent());
  }

  static List<Series> read(Node json) {
    return json.get("benchmarks").items().stream()
        .map(
            benchmark -> {
              String name =
                  benchmark.get(benchmark.get("fullname").isPresent() ? "fullname" : "name").text();
              Node stats = benchmark.get("stats");
              double[] data =
                  Series.numbers(stats.get("data"), (int) stats.get("rounds").numberOr(1));
              return data == null
                  ? Series.summarised(name, Series.TIME, stats, 1, "pytest's --benchmark-save-data")
                  : Series.alone(name, Series.TIME, Arrays.stream(data))
                      .inOneProcess("Compare fresh processes with bakeoff run.");
            })
        .toList();
  }
}
