package dev.bakeoff.site;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.bakeoff.model.Commit;
import dev.bakeoff.model.Metric;
import dev.bakeoff.report.html.HtmlChart;
import dev.bakeoff.site.Line.Point;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Dates;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A trend in the shape that trend.js draws: a small chart for each contender of each case, with a
 * line for each of its setups. A trend may have 100,000 points, so they are packed as whole
 * numbers, and the runs and commits are listed only once.
 */
final class TrendCharts {
  private final Trend trend;
  private final boolean hasRivals;
  private final List<String> commits = new ArrayList<>(List.of(""));
  private final Map<String, Integer> placeOfCommit = new HashMap<>();
  private final Map<Integer, Map<String, List<PublishedCase.Point>>> pointsByRunAndLabel =
      new HashMap<>();
  private final List<Figure> figures = new ArrayList<>();

  /**
   * For trend.html.
   *
   * @param axis what the values are, and what they are relative to
   * @param change the worst step's size, with its {@code standing}; null if there is no step
   */
  record Figure(
      String id, String name, String axis, @Nullable String change, String standing, String data) {}

  /** Runs are given by their places in {@link Shared#runs}. */
  record Data(String unit, List<Packed> lines, List<Integer> tripped) {}

  /**
   * A line.
   *
   * @param points for each: how far its run and its commit are from the previous point's, how many
   *     points back its stroke begins (0 after a gap), its value, and how far its interval reaches
   *     down and up. The last three count in {@code grain}s
   */
  record Packed(
      int setup, double grain, List<Long> points, List<Failure> failed, List<Mark> steps) {}

  /** The commit is given by its place in {@link Shared#commits}. */
  record Failure(int run, int commit, String status) {}

  /** A step, with the places of {@link Step}'s three points among those of its line. */
  record Mark(int point, int before, int after, String standing, String text) {}

  /** The first of the {@code commits} is empty, and stands for an unknown one. */
  record Shared(List<Entry> runs, List<String> commits) {}

  record Entry(String id, String date, @Nullable String gate) {}

  TrendCharts(Trend trend) {
    this.trend = trend;
    hasRivals = trend.lines().stream().map(Line::contender).distinct().count() > 1;
    Map<String, List<Step>> steps =
        trend.steps().stream()
            .collect(groupingBy(step -> idOf(step.line()), LinkedHashMap::new, toList()));
    Map<String, List<Line>> byChart = new LinkedHashMap<>();
    // The steps are the worst first, and the charts take that order from them.
    steps.keySet().forEach(id -> byChart.put(id, new ArrayList<>()));
    for (Line line : trend.lines()) {
      byChart.computeIfAbsent(idOf(line), unused -> new ArrayList<>()).add(line);
    }
    byChart.forEach(
        (id, lines) -> figures.add(figureOf(id, lines, steps.getOrDefault(id, List.of()))));
  }

  List<Figure> figures() {
    return figures;
  }

  String history() {
    List<Entry> runs =
        trend.runs().stream()
            .map(
                run ->
                    new Entry(
                        run.id(),
                        Dates.utc(run.started()),
                        run.gate() == null ? null : Words.of(run.gate().decision())))
            .toList();
    return HtmlChart.inScript(new Shared(runs, commits));
  }

  /** A contender is named only where there are others, as there are not in a plain suite. */
  String nameOf(Line line) {
    if (line.label().isEmpty()) {
      return line.contender().isEmpty() ? line.metric().name() : line.contender();
    }
    return nameOf(line.label())
        + (hasRivals && !line.contender().isEmpty() ? ": " + line.contender() : "");
  }

  static String nameOf(String label) {
    return label.replaceFirst("^(benchmark|contender)=", "");
  }

  /** Lines share a chart only if they can share an axis. A link to it outlasts later runs. */
  static String idOf(Line line) {
    Metric metric = line.metric();
    return "chart-"
        + PublishedRun.key(
            String.join("\n", line.label(), line.contender(), metric.name(), metric.unit()));
  }

  private Figure figureOf(String id, List<Line> lines, List<Step> steps) {
    Line first = lines.get(0);
    List<Integer> tripped =
        IntStream.range(0, trend.runs().size())
            .filter(
                place -> {
                  PublishedRun.GateResult gate = trend.runs().get(place).gate();
                  return gate != null && gate.tripped().contains(first.label());
                })
            .boxed()
            .toList();
    List<Packed> packed = lines.stream().map(line -> pack(line, steps)).toList();
    return new Figure(
        id,
        nameOf(first),
        axisOf(lines),
        steps.isEmpty()
            ? null
            : ListedStep.changeOf(steps.get(0))
                + (steps.size() > 1 ? " (one of " + steps.size() + " steps)" : ""),
        steps.isEmpty() ? "" : ListedStep.standingOf(steps.get(0)),
        HtmlChart.inScript(new Data(first.metric().shownUnit(), packed, tripped)));
  }

  private static String axisOf(List<Line> lines) {
    Line line = lines.get(0);
    Metric metric = line.metric();
    String axis = metric.name() + (metric.lowerIsBetter() ? "" : ", higher is better");
    if (!line.chained() || line.points().isEmpty()) {
      return axis;
    }
    Point first = line.points().get(0);
    long starts =
        lines.stream()
            .flatMap(each -> each.points().stream())
            .filter(each -> each.from() < 0)
            .count();
    return axis
        + ": ratios chained from "
        + Amounts.format(first.value(), metric.shownUnit())
        + (first.commit() == null ? "" : " at " + ListedRun.brief(first.commit()))
        + (starts > 1 ? "; levels across a gap may not be comparable" : "");
  }

  private Packed pack(Line line, List<Step> steps) {
    List<Point> points = line.points();
    double grain = grainOf(points);
    List<Long> numbers = new ArrayList<>();
    long run = 0;
    long commit = 0;
    for (int i = 0; i < points.size(); i++) {
      Point point = points.get(i);
      int ownCommit = placeOf(point.commit());
      Interval bounds =
          requireNonNullElse(point.bounds(), new Interval(point.value(), point.value()));
      long value = Math.round(point.value() / grain);
      numbers.add(point.run() - run);
      numbers.add(ownCommit - commit);
      numbers.add(point.from() < 0 ? 0 : (long) i - point.from());
      numbers.add(value);
      numbers.add(Math.round((double) value - bounds.low() / grain));
      numbers.add(Math.round(bounds.high() / grain - (double) value));
      run = point.run();
      commit = ownCommit;
    }
    List<Mark> marks =
        steps.stream()
            .filter(step -> step.line().setup() == line.setup())
            .map(
                step ->
                    new Mark(
                        points.indexOf(step.at()),
                        points.indexOf(step.before()),
                        points.indexOf(step.after()),
                        ListedStep.standingOf(step),
                        (step.gradual() ? "drift: " : "step: ") + ListedStep.changeOf(step)))
            .toList();
    List<Failure> failed = line.failed().stream().map(place -> failureOf(line, place)).toList();
    return new Packed(line.setup(), grain, numbers, failed, marks);
  }

  /** Under revisions it may be the baseline that failed, and then its commit is named. */
  private Failure failureOf(Line line, int place) {
    PublishedRun run = trend.runs().get(place);
    List<PublishedCase.Point> points =
        pointsByRunAndLabel
            .computeIfAbsent(
                place,
                unused ->
                    run.cases().stream()
                        .collect(toMap(PublishedCase::label, PublishedCase::points, (a, b) -> a)))
            .getOrDefault(line.label(), List.of());
    for (int i = points.size() - 1; i >= 0; i--) {
      String status = points.get(i).failure();
      if (status != null && (line.chained() || points.get(i).name().equals(line.contender()))) {
        return new Failure(place, placeOf(run.commitOf(i)), status);
      }
    }
    return new Failure(place, 0, "failed");
  }

  /** The smallest value keeps five digits, as long as the largest still fits a script's numbers. */
  private static double grainOf(List<Point> points) {
    DoubleSummaryStatistics sizes =
        points.stream()
            .mapToDouble(point -> Math.abs(point.value()))
            .filter(size -> size > 0)
            .summaryStatistics();
    double least = Math.max(sizes.getMin(), sizes.getMax() / 1e10);
    return sizes.getCount() == 0 ? 1 : Math.pow(10, Math.floor(Math.log10(least)) - 4);
  }

  private int placeOf(@Nullable Commit commit) {
    if (commit == null) {
      return 0;
    }
    return placeOfCommit.computeIfAbsent(
        commit.text(),
        unused -> {
          commits.add(ListedRun.brief(commit));
          return commits.size() - 1;
        });
  }
}
