package dev.bakeoff.report.chart;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Timing;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.Nicknames;
import dev.bakeoff.report.block.Chart;
import dev.bakeoff.report.export.Csv;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Difference;
import dev.bakeoff.stats.Histograms;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.ShortNames;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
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

  /** More bars than this make a chart too long to read; the table has them all. */
  private static final int MOST_ROWS = 60;

  /** More lines than this cannot be told apart. */
  public static final int MOST_LINES = 24;

  private Charts() {}

  /** One bar, box, point or line. Its place in the case picks its colour, here and in the table. */
  public record Row(String name, int colour, List<?> values) {}

  /** With the words for a ratio below 1 and above it. */
  record Margin(double margin, String below, String above) {}

  record Percentiles(boolean log, List<String> labels) {}

  /** A chart of as many rows as can be read. Its title says if there are more. */
  public static Chart chart(
      Chart.Type type, String title, Metric metric, List<Row> all, @Nullable Record more) {
    int most = type == Chart.Type.LINES || type == Chart.Type.TIMELINE ? MOST_LINES : MOST_ROWS;
    List<Row> rows = all.subList(0, Math.min(all.size(), most));
    List<String> names = rows.stream().map(Row::name).toList();
    Map<String, String> narrow = ShortNames.byName(names, 18);
    Map<String, String> wide = ShortNames.byName(names, 32);
    List<Chart.Row> drawn =
        rows.stream()
            .map(
                row ->
                    new Chart.Row(
                        Text.printable(row.name),
                        requireNonNull(narrow.get(row.name)),
                        requireNonNull(wide.get(row.name)),
                        row.colour,
                        row.values))
            .toList();
    String cutShort =
        rows.size() < all.size()
            ? " (only the first " + most + " of " + Amounts.grouped(all.size()) + " are drawn)"
            : "";
    return new Chart(title + cutShort, type, metric.shownUnit(), drawn, more);
  }

  static Map<String, Integer> colours(CaseResult result) {
    Map<String, Integer> colours = new HashMap<>();
    result.header().names().forEach(name -> colours.put(name, colours.size()));
    return colours;
  }

  public static String heading(Metric metric) {
    return metric.name()
        + (metric.is(Metric.Trait.UNDIRECTED)
            ? ""
            : ", " + Words.of(metric.better()) + " is better");
  }

  /** One row for each ranked contender that has values, the baseline first. */
  private static List<Row> rows(
      CaseResult result, Function<ContenderResult, Optional<? extends List<?>>> values) {
    return rows(result, result.baselineFirst(), values);
  }

  static List<Row> rows(
      CaseResult result,
      List<ContenderResult> contenders,
      Function<ContenderResult, Optional<? extends List<?>>> values) {
    Map<String, Integer> colours = colours(result);
    Nicknames nicknames = new Nicknames(result.header());
    return contenders.stream()
        .flatMap(
            contender ->
                values.apply(contender).stream()
                    .map(
                        value ->
                            new Row(
                                nicknames.in(contender.name()),
                                requireNonNull(colours.get(contender.name())),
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

  private static Optional<Chart> bars(CaseResult result, Metric metric) {
    List<Row> rows = rows(result, contender -> meanWithBounds(contender, metric));
    return rows.size() < 2
        ? Optional.empty()
        : Optional.of(chart(Chart.Type.BARS, heading(metric), metric, rows, null));
  }

  /**
   * One chart for each question about what decides the case: what is traded for it, how large and
   * how sure the differences are, whether it was steady, and how long its tail is. The other
   * metrics are left to the tables.
   */
  public static List<Chart> of(CaseResult result, Display display) {
    Metric primary = result.primary();
    List<Chart> charts = new ArrayList<>();
    TradeoffChart.of(result, display).ifPresent(charts::add);
    for (Metric metric : result.deciding()) {
      ratios(result, metric).or(() -> bars(result, metric)).ifPresent(charts::add);
    }
    charts.addAll(CapacityCharts.of(result));
    int trials = result.order().stream().mapToInt(each -> each.trials().size()).max().orElse(0);
    // A time line of so many trials is averaged, which hides their spread.
    if (!primary.exact() && trials > MOST_POINTS) {
      charts.add(
          chart(
              Chart.Type.BOXES,
              "Distribution of " + primary.name() + ": range, quartiles and median",
              primary,
              rows(result, contender -> Optional.of(quartiles(contender.values(primary)))),
              null));
    }
    if (!primary.exact() && trials > 1) {
      charts.add(
          chart(
              Chart.Type.TIMELINE,
              primary.name() + " in time order",
              primary,
              rows(
                  result,
                  contender ->
                      Optional.of(timeline(contender.rounds(primary), contender.values(primary)))),
              null));
    }
    latencies(result).ifPresent(charts::add);
    return charts;
  }

  private static Optional<Chart> ratios(CaseResult result, Metric metric) {
    List<Row> rows =
        rows(
            result,
            contender ->
                result
                    .comparison(contender, metric)
                    .map(comparison -> bounds(comparison.estimate(), comparison.interval())));
    // An exact figure has no interval to draw.
    if (rows.isEmpty()
        || metric.exact()
        || !result.comparisons().stream()
            .filter(comparison -> comparison.metric().equals(metric))
            .allMatch(Comparison::isRatio)) {
      return Optional.empty();
    }
    double margin = result.judge().margin();
    String title =
        metric.name()
            + " against "
            + new Nicknames(result.header()).in(result.baseline().orElseThrow().name())
            + ", with the "
            + Amounts.percent(margin)
            + " margin shaded";
    return Optional.of(
        chart(
            Chart.Type.RATIOS,
            title,
            metric,
            rows,
            new Margin(
                margin,
                Difference.word(metric, metric.lowerIsBetter()),
                Difference.word(metric, !metric.lowerIsBetter()))));
  }

  private static Optional<Chart> latencies(CaseResult result) {
    Metric latency =
        result.metrics().stream().filter(Histograms::isPooled).findFirst().orElse(null);
    if (latency == null) {
      return Optional.empty();
    }
    List<Row> rows =
        rows(result, contender -> Histograms.pooled(contender, latency).map(Charts::percentiles));
    List<String> labels = PERCENTILES.stream().map(each -> Csv.number(each) + "%").toList();
    String title =
        Timing.of(latency.name()).orElse(Timing.LATENCY).title()
            + " by percentile, over all trials";
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(chart(Chart.Type.LINES, title, latency, rows, new Percentiles(true, labels)));
  }

  private static List<List<Double>> percentiles(Histogram nanos) {
    return PERCENTILES.stream()
        .filter(each -> (double) nanos.getTotalCount() * (100 - each) >= 100)
        .map(each -> bounds(Math.max(1, nanos.getValueAtPercentile(each)) / 1e9, null))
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
  private static List<List<Number>> timeline(int[] rounds, double[] values) {
    int stretch = (values.length + MOST_POINTS - 1) / MOST_POINTS;
    List<List<Number>> points = new ArrayList<>();
    for (int from = 0; from < values.length; from += stretch) {
      points.add(
          List.of(
              rounds[from],
              (float)
                  Arrays.stream(values, from, Math.min(values.length, from + stretch))
                      .average()
                      .orElse(0)));
    }
    return points;
  }
}
