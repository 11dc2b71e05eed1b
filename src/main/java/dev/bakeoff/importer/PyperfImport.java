package dev.bakeoff.importer;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.Node;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Unit;
import java.util.List;
import java.util.function.Function;

/** pyperf's JSON. A process is one sample; warm-ups and calibration runs are left out. */
final class PyperfImport {
  private PyperfImport() {}

  static boolean recognises(Node json) {
    return json.get("benchmarks").value() instanceof List
        && json.get("benchmarks").items().stream().anyMatch(item -> item.get("runs").isPresent());
  }

  static List<ImportedContender> read(Node json, Metrics metrics) {
    return json.get("benchmarks").items().stream()
        .map(benchmark -> series(benchmark, json, metrics))
        .toList();
  }

  private static ImportedContender series(Node benchmark, Node file, Metrics metrics) {
    // What all the benchmarks of a file share is written once, at the top.
    Function<String, Node> metadata =
        key ->
            (benchmark.get("metadata").get(key).isPresent() ? benchmark : file)
                .get("metadata")
                .get(key);
    String name = metadata.apply("name").text();
    List<double[]> processes =
        benchmark.get("runs").items().stream()
            .map(run -> run.get("values").items().stream().mapToDouble(Node::number).toArray())
            .filter(values -> values.length > 0)
            .toList();
    if (processes.isEmpty()) {
      throw new BadInput(name + " has no values; pyperf's --output saves them");
    }
    Metrics.Scaled scaled =
        metric(requireNonNullElse(metadata.apply("unit").textOrNull(), "second"), metrics);
    ImportedContender series =
        ImportedContender.of(
                Identity.named(name),
                Repetitions.adding(
                    List.of(),
                    scaled.metric(),
                    Repetitions.ofProcesses(processes),
                    scaled.factor()))
            .withSetting("the CPU", metadata.apply("cpu_model_name").textOrNull())
            .withSetting("the CPU count", metadata.apply("cpu_count").textOrNull());
    return processes.size() < Repetitions.FEWEST_PROCESSES
        ? series.inProcesses(processes.size(), "Run pyperf with more --processes.")
        : series;
  }

  private static Metrics.Scaled metric(String unit, Metrics metrics) {
    return switch (Unit.parse(unit).base()) {
      case "s" -> metrics.read(ImportedContender.TIME.name(), unit);
      case "B" -> metrics.read("memory", unit);
      case "1" -> metrics.read("value", "");
      default -> throw new BadInput("the unit '" + unit + "' is not second, byte or integer");
    };
  }
}
