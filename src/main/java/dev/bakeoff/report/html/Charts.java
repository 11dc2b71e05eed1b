package dev.bakeoff.report.html;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.RateTry;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.export.Csv;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Histograms;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The data behind a page's charts. Which are drawn depends on the metrics alone. */
public final class Charts {
  private static final int MOST_POINTS = 250;
  private static final List<Double> PERCENTILES =
      List.of(0.0, 25.0, 50.0, 75.0, 90.0, 95.0, 99.0, 99.9, 99.99);

  private Charts() {}

  public static Map<String, @Nullable Object> chart(
      String type, String title, Metric metric, int rows, @Nullable Object... more) {
    Map<String, @Nullable Object> data = Json.object("type", type, "unit", metric.unit());
    data.putAll(Json.object(more));
    return Json.object(
        "title", title, "height", rows == 0 ? 320 : 56 + 34 * rows, "data", Templates.embed(data));
  }

  /** One series, in the shape that report.js reads. */
  static Object row(String name, int colour, Object values) {
    return Json.object("name", Text.printable(name), "colour", colour, "values", values);
  }

  /** One series for each name, coloured in that order. */
  public static List<Object> series(List<String> names, Function<String, Object> values) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> row(names.get(i), i, values.apply(names.get(i))))
        .toList();
  }

  public static String heading(Metric metric) {
    return metric.name() + ", " + Words.of(metric.better()) + " is better";
  }

  /** One row for each ranked contender; its place in the case picks its colour. */
  private static List<Object> rows(
      CaseResult result, Function<ContenderResult, Optional<? extends Object>> values) {
    return result.order().stream()
        .<Object>flatMap(
            contender ->
                values.apply(contender).stream()
                    .map(
                        value ->
                            row(
                                contender.name(),
                                result.header().names().indexOf(contender.name()),
                                value)))
        .toList();
  }

  private static List<Double> bounds(double estimate, @Nullable Interval interval) {
    return interval == null
        ? List.of(estimate, estimate, estimate)
        : List.of(estimate, interval.low(), interval.high());
  }

  public static Optional<List<Double>> meanWithBounds(ContenderResult contender, Metric metric) {
    return Display.shown(contender, metric)
        .map(summary -> bounds(summary.mean(), summary.interval()));
  }

  static Optional<Object> bars(CaseResult result, Metric metric) {
    List<Object> rows = rows(result, contender -> meanWithBounds(contender, metric));
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(chart("bars", heading(metric), metric, rows.size(), "rows", rows));
  }

  /** The charts that tell most about the primary metric. */
  static List<Object> leading(CaseResult result) {
    Metric primary = result.primary();
    List<Object> charts = new ArrayList<>();
    List<Object> ratios =
        rows(
            result,
            contender ->
                result
                    .comparison(contender, primary)
                    .map(comparison -> bounds(comparison.estimate(), comparison.interval())));
    if (!ratios.isEmpty()) {
      boolean ratio =
          result.comparisons().stream()
              .filter(comparison -> comparison.metric().equals(primary))
              .allMatch(Comparison::isRatio);
      if (ratio) {
        charts.add(
            chart(
                "ratios",
                primary.name()
                    + " against "
                    + result.baseline().orElseThrow().name()
                    + ", with the "
                    + Amounts.percent(result.judge().margin())
                    + " margin shaded",
                primary,
                ratios.size(),
                "rows",
                ratios,
                "margin",
                result.judge().margin()));
      }
    }
    bars(result, primary).ifPresent(charts::add);
    rates(result).ifPresent(charts::add);
    if (!primary.exact()
        && result.order().stream().anyMatch(contender -> contender.trials().size() > 1)) {
      charts.add(
          chart(
              "boxes",
              "Distribution of " + primary.name() + ": range, quartiles and median",
              primary,
              result.order().size(),
              "rows",
              rows(result, contender -> Optional.of(quartiles(contender.values(primary))))));
      charts.add(
          chart(
              "timeline",
              primary.name() + " in time order",
              primary,
              0,
              "rows",
              rows(result, contender -> Optional.of(timeline(contender.values(primary))))));
    }
    pareto(result).ifPresent(charts::add);
    latencies(result).ifPresent(charts::add);
    return charts;
  }

  /** A contender for which no rate held is shown too, since its points say by how much. */
  private static Optional<Object> rates(CaseResult result) {
    List<Object> rows = new ArrayList<>();
    for (ContenderResult contender : result.contenders().all()) {
      List<?> points =
          contender.trials().stream()
              .flatMap(trial -> RateTry.in(trial.outcome()).stream())
              .filter(each -> each.p99() > 0)
              .map(each -> List.of(each.rate(), each.p99(), each.held() ? 1 : 0))
              .toList();
      if (!points.isEmpty()) {
        rows.add(row(contender.name(), result.header().names().indexOf(contender.name()), points));
      }
    }
    String title =
        "99th percentile of latency at each rate tried; hollow where the rate did not hold";
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(chart("rates", title, Metric.seconds("latency"), 0, "rows", rows));
  }

  private static Optional<Object> pareto(CaseResult result) {
    Metric size = result.contenders().metric(Metric.Trait.PARETO_SIZE).orElse(null);
    Metric time = result.contenders().metric(Metric.Trait.PARETO_TIME).orElse(null);
    if (size == null || time == null) {
      return Optional.empty();
    }
    String title = size.name() + " against " + time.name() + ", with the Pareto front";
    return Optional.of(
        chart(
            "pareto",
            title,
            time,
            0,
            "rows",
            rows(result, contender -> point(contender, size, time))));
  }

  private static Optional<List<Double>> point(ContenderResult contender, Metric x, Metric y) {
    return Display.shown(contender, x)
        .flatMap(
            across -> Display.shown(contender, y).map(up -> List.of(across.mean(), up.mean())));
  }

  private static Optional<Object> latencies(CaseResult result) {
    Metric latency =
        result.metrics().stream().filter(Histograms::isPooled).findFirst().orElse(null);
    if (latency == null) {
      return Optional.empty();
    }
    List<Object> rows =
        rows(result, contender -> Histograms.pooled(contender).map(Charts::percentiles));
    List<String> labels = PERCENTILES.stream().map(each -> Csv.number(each) + "%").toList();
    String title = "Latency by percentile, over all trials";
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            chart("lines", title, latency, 0, "rows", rows, "log", true, "labels", labels));
  }

  private static List<Object> percentiles(Histogram nanos) {
    return PERCENTILES.stream()
        .filter(each -> (double) nanos.getTotalCount() * (100 - each) >= 100)
        .<Object>map(each -> bounds(Math.max(1, nanos.getValueAtPercentile(each)) / 1e9, null))
        .toList();
  }

  private static List<Double> quartiles(double[] values) {
    Arrays.sort(values);
    return IntStream.rangeClosed(0, 4)
        .mapToObj(
            i ->
                (values[(values.length - 1) * i / 4] + values[((values.length - 1) * i + 3) / 4])
                    / 2)
        .toList();
  }

  /** Long runs are averaged in stretches, which keeps the page small and the drift visible. */
  private static List<Object> timeline(double[] values) {
    int stretch = (values.length + MOST_POINTS - 1) / MOST_POINTS;
    List<Object> points = new ArrayList<>();
    for (int from = 0; from < values.length; from += stretch) {
      points.add(
          List.of(
              from + 1,
              (float)
                  Arrays.stream(values, from, Math.min(values.length, from + stretch))
                      .average()
                      .orElse(0)));
    }
    return points;
  }
}
