package dev.bakeoff.report.chart;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.RateTry;
import dev.bakeoff.report.block.Chart;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.text.Amounts;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The rates that a search for the highest tried: a chart for each latency that had a limit. */
final class CapacityCharts {
  private CapacityCharts() {}

  /**
   * Each of the {@code results} is a row's colour, the highest rate that held, and that in words.
   */
  record Data(Set<Double> limits, List<?> results) {}

  static List<Chart> of(CaseResult result) {
    Map<String, Set<Double>> limits = new LinkedHashMap<>();
    result.contenders().all().stream()
        .flatMap(CapacityCharts::tries)
        .flatMap(each -> each.limits().stream())
        .forEach(
            limit ->
                limits
                    .computeIfAbsent(limit.metric(), unused -> new LinkedHashSet<>())
                    .add(limit.allowed()));
    if (limits.isEmpty()) {
      return chart(result, "latency_p99", RateTry::p99, Set.of()).stream().toList();
    }
    return limits.entrySet().stream()
        .flatMap(
            limit ->
                chart(
                    result,
                    limit.getKey(),
                    each -> measured(each, limit.getKey()),
                    limit.getValue())
                    .stream())
        .toList();
  }

  private static Stream<RateTry> tries(ContenderResult contender) {
    return contender.trials().stream()
        .flatMap(trial -> trial.outcome().all(Fact.RATE_TRIES).stream());
  }

  private static double measured(RateTry tried, String metric) {
    return tried.limits().stream()
        .filter(limit -> limit.metric().equals(metric))
        .mapToDouble(RateTry.Limit::measured)
        .findFirst()
        .orElse(0);
  }

  /** A contender for which no rate held is shown too, since its points say by how much. */
  private static Optional<Chart> chart(
      CaseResult result, String metric, ToDoubleFunction<RateTry> latency, Set<Double> limits) {
    List<Charts.Row> rows =
        Charts.rows(
            result,
            result.contenders().all(),
            contender ->
                Optional.of(points(contender, latency)).filter(points -> !points.isEmpty()));
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    Map<String, Integer> colours = Charts.colours(result);
    List<?> results =
        result.order().stream()
            .map(
                contender -> {
                  double rate = highestHeld(contender);
                  return List.of(colours.get(contender.name()), rate, Amounts.format(rate, "1/s"));
                })
            .toList();
    return Optional.of(
        Charts.chart(
            Chart.Type.RATES,
            metric
                + " at each rate tried; hollow where the rate did not hold"
                + (results.isEmpty() ? "" : "; an upright line marks the highest that held"),
            Metric.seconds(metric),
            rows,
            new Data(limits, results)));
  }

  private static List<?> points(ContenderResult contender, ToDoubleFunction<RateTry> latency) {
    return tries(contender)
        .filter(each -> latency.applyAsDouble(each) > 0)
        .map(each -> List.of(each.rate(), latency.applyAsDouble(each), each.held() ? 1 : 0))
        .toList();
  }

  /** The mean over the trials, as in the table. */
  private static double highestHeld(ContenderResult contender) {
    return contender.trials().stream()
        .flatMapToDouble(
            trial ->
                trial.outcome().all(Fact.RATE_TRIES).stream()
                    .filter(RateTry::held)
                    .mapToDouble(RateTry::rate)
                    .max()
                    .stream())
        .average()
        .orElse(0);
  }
}
