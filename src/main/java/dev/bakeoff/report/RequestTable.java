package dev.bakeoff.report;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.text.Amounts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The figures of each request of a mix, a scenario or a replay, with its contenders side by side.
 */
public final class RequestTable {
  public static final List<String> HEADINGS = List.of("count", "errors", "mean", "p50", "p99");

  private static final Metric LATENCY = Metric.seconds("latency");

  private RequestTable() {}

  /** It has a value and a text for each of the headings. */
  public record Row(
      String request, ContenderResult contender, List<Double> values, List<String> texts) {}

  /** Over all trials; empty if the case has only one sort of request. */
  public static List<Row> of(CaseResult result, Display display) {
    Map<String, List<Row>> byRequest = new LinkedHashMap<>();
    for (ContenderResult contender : display.rows(result, true)) {
      for (RequestFigures figures : RequestFigures.pooled(contender.trials())) {
        List<Double> values =
            List.of(
                (double) figures.count(),
                (double) figures.errors(),
                figures.mean(),
                figures.percentile(50),
                figures.percentile(99));
        List<String> texts =
            new ArrayList<>(
                List.of(Amounts.grouped(figures.count()), Amounts.grouped(figures.errors())));
        values.stream()
            .skip(2)
            .forEach(seconds -> texts.add(seconds.isNaN() ? "" : display.amount(seconds, LATENCY)));
        byRequest
            .computeIfAbsent(figures.name(), name -> new ArrayList<>())
            .add(new Row(figures.name(), contender, values, texts));
      }
    }
    return byRequest.values().stream().flatMap(List::stream).toList();
  }
}
