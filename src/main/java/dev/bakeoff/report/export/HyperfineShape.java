package dev.bakeoff.report.export;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.OmitIfEmpty;
import dev.bakeoff.model.ExitCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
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
 * is not OK is left out; otherwise a script could take a quick failure for the winner.
 */
record HyperfineShape(List<Result> results) {
  private static final List<String> COLUMNS =
      List.of("command", "mean", "stddev", "median", "user", "system", "min", "max");

  static HyperfineShape of(Analysis analysis) {
    return new HyperfineShape(
        analysis.cases().stream()
            .flatMap(result -> result.contenders().ranked().stream())
            .filter(contender -> contender.values(Metric.WALL_TIME).length > 0)
            .map(Result::of)
            .toList());
  }

  String json() {
    return Json.pretty(this);
  }

  String csv() {
    Set<String> parameters = new TreeSet<>();
    results.forEach(result -> parameters.addAll(result.parameters().keySet()));
    List<String> headings = new ArrayList<>(COLUMNS);
    parameters.forEach(name -> headings.add("parameter_" + name));
    List<List<String>> rows = new ArrayList<>(List.of(headings));
    results.forEach(result -> rows.add(result.row(parameters)));
    return Csv.of(rows);
  }

  /** One command. The components are hyperfine's fields. */
  record Result(
      String command,
      double mean,
      @Nullable Double stddev,
      double median,
      @Nullable Double user,
      @Nullable Double system,
      double min,
      double max,
      List<Double> times,
      List<Double> memoryUsageByte,
      List<@Nullable Integer> exitCodes,
      @OmitIfEmpty Map<String, String> parameters) {

    static Result of(ContenderResult contender) {
      Summary time = contender.summary(Metric.WALL_TIME).orElseThrow();
      return new Result(
          contender.name(),
          time.mean(),
          time.stddev(),
          time.median(),
          contender.summary(Metric.USER_TIME).map(Summary::mean).orElse(null),
          contender.summary(Metric.SYSTEM_TIME).map(Summary::mean).orElse(null),
          time.min(),
          time.max(),
          ofEveryRun(contender, Metric.WALL_TIME),
          ofEveryRun(contender, Metric.PEAK_RSS),
          contender.trials().stream()
              .map(trial -> trial.outcome().get(Fact.EXIT_CODE).orElse(ExitCode.SUCCESS))
              .map(ExitCode::number)
              .toList(),
          new TreeMap<>(contender.header().parameters()));
    }

    /** Scripts expect a value for each exit code, so rounds that were left out are here too. */
    private static List<Double> ofEveryRun(ContenderResult contender, Metric metric) {
      return contender.trials().stream()
          .flatMap(trial -> Stream.ofNullable(trial.outcome().values().get(metric)))
          .toList();
    }

    List<String> row(Set<String> parameterNames) {
      List<String> row = new ArrayList<>(List.of(Csv.text(command)));
      // hyperfine writes 0 for the deviation of one run.
      for (Double figure :
          Arrays.asList(mean, requireNonNullElse(stddev, 0.0), median, user, system, min, max)) {
        row.add(figure == null ? "" : Csv.number(figure));
      }
      parameterNames.forEach(name -> row.add(Csv.text(parameters.getOrDefault(name, ""))));
      return row;
    }
  }
}
