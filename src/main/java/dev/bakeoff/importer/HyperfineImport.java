package dev.bakeoff.importer;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.Node;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.ExitCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.stats.ExitCodes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** hyperfine's {@code --export-json}, in the shapes of 1.x and 2.0. */
final class HyperfineImport {
  private static final String REMEDY = "hyperfine's --export-json saves them.";
  private static final Map<String, Metric> KNOWN =
      Map.of(
          "time_wall_clock", Metric.WALL_TIME,
          "time_user", Metric.USER_TIME,
          "time_system", Metric.SYSTEM_TIME,
          "memory_peak_resident", Metric.PEAK_RSS);

  private final Metrics metrics;
  private final @Nullable Set<Integer> ignoredCodes;
  private final boolean memoryIsCumulative;
  private double earlierPeak = -1;

  private HyperfineImport(
      Metrics metrics, @Nullable Set<Integer> ignoredCodes, boolean memoryIsCumulative) {
    this.ignoredCodes = ignoredCodes;
    this.metrics = metrics;
    this.memoryIsCumulative = memoryIsCumulative;
  }

  static boolean recognises(Node json) {
    return json.get("results").value() instanceof List
        && json.get("results").items().stream()
            .anyMatch(result -> result.get("command").isPresent());
  }

  static List<ImportedContender> read(
      Node json, Metrics metrics, @Nullable Set<Integer> ignoredCodes) {
    List<Node> results = json.get("results").items();
    HyperfineImport reader = new HyperfineImport(metrics, ignoredCodes, memoryNeverFalls(results));
    metrics.fixed(Metric.WALL_TIME);
    List<ImportedContender> all = new ArrayList<>();
    for (Node result : results) {
      String name =
          requireNonNullElse(result.get("name").textOrNull(), result.get("command").text());
      Map<String, String> parameters = parameters(result);
      Identity identity = new Identity(name, name, "", parameters);
      ImportedContender series =
          json.get("schema_version").isPresent()
              ? reader.version2(identity, result)
              : reader.version1(identity, result);
      all.add(
          reader
              .failedIfAnyRunDid(series, exitCodes(result))
              .seated(new ImportedContender.Position(Map.of(), name, parameters, false)));
    }
    return all;
  }

  private static Map<String, String> parameters(Node result) {
    Map<String, String> parameters = new LinkedHashMap<>();
    for (Node parameter : result.get("parameters").members()) {
      Node value = parameter.get("value").isPresent() ? parameter.get("value") : parameter;
      parameters.put(parameter.key(), value.text());
    }
    return parameters;
  }

  private static List<ExitCode> exitCodes(Node result) {
    List<Node> codes = new ArrayList<>(result.get("exit_codes").items());
    result.get("measurements").items().forEach(run -> codes.add(run.get("exit_code")));
    return codes.stream()
        .map(
            code ->
                code.isPresent() ? new ExitCode((int) Math.round(code.number())) : ExitCode.SIGNAL)
        .toList();
  }

  private ImportedContender failedIfAnyRunDid(ImportedContender series, List<ExitCode> codes) {
    List<ExitCode> failures =
        codes.stream().filter(code -> !code.equals(ExitCode.SUCCESS) && !isListed(code)).toList();
    if (failures.isEmpty() || Set.of().equals(ignoredCodes)) {
      return series;
    }
    Integer first = failures.get(0).number();
    return series.failed(
        failures.size()
            + " of "
            + codes.size()
            + " runs ended with "
            + (first == null ? "a signal" : "exit code " + first)
            + "; if that is expected, add --ignore-failure"
            + (first == null ? "" : "=" + first));
  }

  /**
   * hyperfine 1.20 records the most memory that any of its children has used so far. Figures that
   * fall somewhere in the file cannot be of that kind.
   */
  private static boolean memoryNeverFalls(List<Node> results) {
    double[] all =
        results.stream()
            .flatMap(result -> result.get("memory_usage_byte").items().stream())
            .mapToDouble(Repetitions::numberOrNan)
            .toArray();
    return Arrays.equals(all, Arrays.stream(all).sorted().toArray());
  }

  private ImportedContender version1(Identity identity, Node result) {
    List<ExitCode> codes = exitCodes(result);
    double[] times = Repetitions.numbers(result.get("times"), codes.size());
    if (times == null) {
      return ImportedContender.summarised(
          identity, Repetitions.summary(Metric.WALL_TIME, result, codes.size()), REMEDY);
    }
    ImportedContender series =
        ImportedContender.of(
            identity, withExitCodes(Repetitions.samples(Metric.WALL_TIME, times), codes));
    double[] memory = Repetitions.numbers(result.get("memory_usage_byte"), times.length);
    return memory == null ? series : withMemory(series, memory);
  }

  private ImportedContender withMemory(ImportedContender series, double[] memory) {
    boolean inherited = memoryIsCumulative && memory[0] <= earlierPeak;
    earlierPeak = memory[memory.length - 1];
    if (inherited) {
      return series.with(
          CaveatCode.CUMULATIVE_MEMORY,
          "Its peak_rss is left out: hyperfine 1.20 records the most that any command so far has"
              + " used, and this figure is an earlier command's. Measure memory with bakeoff run.");
    }
    return series.withSamples(
        Repetitions.adding(series.samples(), metrics.fixed(Metric.PEAK_RSS), memory, 1));
  }

  private ImportedContender version2(Identity identity, Node result) {
    Node summary = result.get("summary").get("time_wall_clock");
    double count = summary.get("count").numberOr(1);
    List<Node> measurements = result.get("measurements").items();
    if (measurements.size() < count) {
      return ImportedContender.summarised(
          identity, Repetitions.summary(Metric.WALL_TIME, summary, count), REMEDY);
    }
    return ImportedContender.of(
        identity,
        withExitCodes(measurements.stream().map(this::sample).toList(), exitCodes(result)));
  }

  private Outcome sample(Node measurement) {
    Map<Metric, Double> values = new LinkedHashMap<>();
    values.put(Metric.WALL_TIME, measurement.get("time_wall_clock").get("value").number());
    for (Node figure : measurement.members()) {
      if (figure.get("value").isPresent()) {
        Metric known = KNOWN.get(figure.key());
        String name = known == null ? figure.key() : known.name();
        metrics.alias(figure.key(), name);
        // All that hyperfine measures is a cost.
        metrics.state(name, Metric.Better.LOWER);
        String usualUnit = known == null ? "" : known.unit();
        Metrics.Scaled scaled =
            metrics.read(name, requireNonNullElse(figure.get("unit").textOrNull(), usualUnit));
        values.put(scaled.metric(), figure.get("value").number() * scaled.factor());
      }
    }
    return Outcome.measured(values);
  }

  private boolean isListed(ExitCode code) {
    return ignoredCodes != null && code.number() != null && ignoredCodes.contains(code.number());
  }

  private List<Outcome> withExitCodes(List<Outcome> samples, List<ExitCode> codes) {
    List<Outcome> all = new ArrayList<>(samples);
    for (int i = 0; i < Math.min(all.size(), codes.size()); i++) {
      all.set(i, ExitCodes.noted(all.get(i), codes.get(i), isListed(codes.get(i))));
    }
    return all;
  }
}
