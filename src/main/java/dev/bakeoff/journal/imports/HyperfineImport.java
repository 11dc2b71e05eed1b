package dev.bakeoff.journal.imports;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Node;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** hyperfine's {@code --export-json}, in the shapes of 1.x and 2.0. */
final class HyperfineImport {
  private static final Map<String, Metric> KNOWN =
      Map.of(
          "time_wall_clock",
          Metric.WALL_TIME,
          "time_user",
          Metric.USER_TIME,
          "time_system",
          Metric.SYSTEM_TIME,
          "memory_peak_resident",
          Metric.PEAK_RSS);
  private static final String REMEDY = "hyperfine's --export-json";

  private HyperfineImport() {}

  static boolean recognises(Node json) {
    return json.get("results").value() instanceof List
        && json.get("results").items().stream()
            .anyMatch(result -> result.get("command").isPresent());
  }

  static List<Series> read(Node json) {
    List<Series> all = new ArrayList<>();
    for (Node result : json.get("results").items()) {
      String name =
          requireNonNullElse(result.get("name").textOrNull(), result.get("command").text());
      Series series =
          json.get("schema_version").isPresent() ? version2(name, result) : version1(name, result);
      Map<String, String> parameters = new LinkedHashMap<>();
      result
          .get("parameters")
          .members()
          .forEach(
              parameter ->
                  parameters.put(
                      parameter.key(),
                      (parameter.get("value").isPresent() ? parameter.get("value") : parameter)
                          .text()));
      all.add(new Series(Map.of(), name, parameters, series.samples(), false, series.caveats()));
    }
    return all;
  }

  private static Series version1(String name, Node result) {
    List<Node> codes = result.get("exit_codes").items();
    double[] times = Series.numbers(result.get("times"), codes.size());
    if (times == null) {
      return Series.summarised(name, Metric.WALL_TIME, result, 1, REMEDY);
    }
    double[] memory = Series.numbers(result.get("memory_usage_byte"), times.length);
    List<Outcome> samples = new ArrayList<>();
    for (int i = 0; i < times.length; i++) {
      Outcome sample =
          Outcome.measured(Map.of(Metric.WALL_TIME, times[i]))
              .withValues(memory == null ? Map.of() : Map.of(Metric.PEAK_RSS, memory[i]));
      samples.add(
          i < codes.size()
              ? sample.withDetail(
                  Outcome.EXIT_CODE, requireNonNullElse(codes.get(i).textOrNull(), "a signal"))
              : sample);
    }
    return new Series(null, name, Map.of(), samples, false, List.of());
  }

  private static Series version2(String name, Node result) {
    Node summary = result.get("summary").get("time_wall_clock");
    List<Node> measurements = result.get("measurements").items();
    if (measurements.size() < summary.get("count").numberOr(1)) {
      return Series.summarised(name, Metric.WALL_TIME, summary, 1, REMEDY);
    }
    List<Outcome> samples = new ArrayList<>();
    for (Node measurement : measurements) {
      Map<Metric, Double> values =
          new LinkedHashMap<>(
              Map.of(Metric.WALL_TIME, measurement.get("time_wall_clock").get("value").number()));
      for (Node figure : measurement.members()) {
        if (figure.get("value").isPresent()) {
          Unit unit = Unit.parse(requireNonNullElse(figure.get("unit").textOrNull(), ""));
          values.put(
              KNOWN.getOrDefault(
                  figure.key(), new Metric(figure.key(), unit.base(), Metric.Better.LOWER, false)),
              figure.get("value").number() * unit.factor());
        }
      }
      samples.add(
          Outcome.measured(values)
              .withDetail(
                  Outcome.EXIT_CODE,
                  requireNonNullElse(measurement.get("exit_code").textOrNull(), "a signal")));
    }
    return new Series(null, name, Map.of(), samples, false, List.of());
  }
}
