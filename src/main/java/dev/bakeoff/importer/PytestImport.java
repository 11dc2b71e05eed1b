package dev.bakeoff.importer;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import java.util.List;

/** pytest-benchmark's JSON. A round is one sample. */
final class PytestImport {
  private static final String REMEDY = "Compare fresh processes with bakeoff run.";

  private PytestImport() {}

  static boolean recognises(Node json) {
    return json.get("benchmarks").value() instanceof List
        && json.get("benchmarks").items().stream().anyMatch(item -> item.get("stats").isPresent());
  }

  static List<ImportedContender> read(Node json, Metrics metrics) {
    metrics.fixed(ImportedContender.TIME);
    Node machine = json.get("machine_info");
    return json.get("benchmarks").items().stream()
        .map(
            benchmark ->
                withParameters(series(benchmark), benchmark.get("params"))
                    .withSetting("the CPU", machine.get("cpu").get("brand_raw").textOrNull())
                    .withSetting("the architecture", machine.get("machine").textOrNull())
                    .withSetting("the timer", benchmark.get("options").get("timer").textOrNull()))
        .toList();
  }

  private static ImportedContender series(Node benchmark) {
    // The full name has the test's file, its class and the ids of its parameters.
    Identity identity =
        Identity.named(
            benchmark.get(benchmark.get("fullname").isPresent() ? "fullname" : "name").text());
    Node stats = benchmark.get("stats");
    int rounds = (int) stats.get("rounds").numberOr(1);
    double[] data = Repetitions.numbers(stats.get("data"), rounds);
    ImportedContender series =
        data == null
            ? ImportedContender.summarised(
                identity,
                Repetitions.summary(ImportedContender.TIME, stats, rounds),
                "pytest's --benchmark-save-data saves them.")
            : ImportedContender.of(identity, Repetitions.samples(ImportedContender.TIME, data));
    return series.inProcesses(1, REMEDY);
  }

  /** An id such as {@code [large]} can stay the same while the value behind it changes. */
  private static ImportedContender withParameters(ImportedContender series, Node parameters) {
    ImportedContender described = series;
    for (Node parameter : parameters.members()) {
      String value = Json.line(parameter.value());
      // What pytest cannot write as JSON is given with its address in memory, which always differs.
      if (!value.contains("UNSERIALIZABLE[")) {
        described = described.withSetting("the parameter " + parameter.key(), value);
      }
    }
    return described;
  }
}
