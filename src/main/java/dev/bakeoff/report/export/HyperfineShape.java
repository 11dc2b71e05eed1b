package dev.bakeoff.report.export;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * JSON and CSV as hyperfine 1.x writes them. They have no place for a status, so a contender that
 * is not OK is left out, lest a script crown it.
 */
final class HyperfineShape {
  private static final List<String> FIGURES =
      List.of("mean", "stddev", "median", "user", "system", "min", "max");

  private HyperfineShape() {}

  private static List<ContenderResult> results(Analysis analysis) {
    return analysis.cases().stream()
        .flatMap(result -> result.contenders().ranked().stream())
        .filter(contender -> contender.values(Metric.WALL_TIME).length > 0)
        .toList();
  }

  static String json(Analysis analysis) {
    List<Object> results = new ArrayList<>();
    for (ContenderResult contender : results(analysis)) {
      Map<String, @Nullable Object> result = figures(contender);
      result.put("times", Arrays.stream(contender.values(Metric.WALL_TIME)).boxed().toList());
      result.put(
          "memory_usage_byte", Arrays.stream(contender.values(Metric.PEAK_RSS)).boxed().toList());
      result.put(
          "exit_codes",
          contender.trials().stream()
              .map(
                  trial ->
                      Integer.valueOf(
                          trial.outcome().details().getOrDefault(Outcome.EXIT_CODE, "0")))
              .toList());
      if (!contender.header().parameters().isEmpty()) {
        result.put("parameters", new TreeMap<>(contender.header().parameters()));
      }
      results.add(result);
    }
    return Json.pretty(Json.object("results", results));
  }

  static String csv(Analysis analysis) {
    List<ContenderResult> results = results(analysis);
    Set<String> parameters = new TreeSet<>();
    results.forEach(contender -> parameters.addAll(contender.header().parameters().keySet()));
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        Stream.of(
                Stream.of("command"),
                FIGURES.stream(),
                parameters.stream().map(name -> "parameter_" + name))
            .flatMap(part -> part)
            .toList());
    for (ContenderResult contender : results) {
      Map<String, @Nullable Object> figures = figures(contender);
      List<String> row = new ArrayList<>(List.of(Csv.text(contender.name())));
      // hyperfine writes 0 for the deviation of one run.
      FIGURES.forEach(
          name ->
              row.add(
                  figures.get(name) instanceof Double value
                      ? Csv.number(value)
                      : name.equals("stddev") ? "0" : ""));
      parameters.forEach(
          name -> row.add(Csv.text(contender.header().parameters().getOrDefault(name, ""))));
      rows.add(row);
    }
    return Csv.of(rows);
  }

  private static Map<String, @Nullable Object> figures(ContenderResult contender) {
    Summary time = contender.summary(Metric.WALL_TIME).orElseThrow();
    return Json.object(
        "command",
        contender.name(),
        "mean",
        time.mean(),
        "stddev",
        time.stddev(),
        "median",
        time.median(),
        "user",
        contender.summary(Metric.USER_TIME).map(Summary::mean).orElse(null),
        "system",
        contender.summary(Metric.SYSTEM_TIME).map(Summary::mean).orElse(null),
        "min",
        time.min(),
        "max",
        time.max());
  }
}
