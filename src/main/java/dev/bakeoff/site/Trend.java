package dev.bakeoff.site;

import dev.bakeoff.model.Metric;
import dev.bakeoff.report.block.Chart;
import dev.bakeoff.report.chart.Charts;
import dev.bakeoff.report.html.HtmlChart;
import dev.bakeoff.site.SitePages.ListedRun;
import dev.bakeoff.site.SitePages.TrendPage;
import dev.bakeoff.stats.Likeness;
import dev.bakeoff.text.Dates;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One study's figures from run to run. A line ends where its contender's command or settings
 * change.
 */
final class Trend {
  private static final String NOT_INTERLEAVED =
      "Runs are not interleaved with each other, so a step may be the machine's.";

  private final List<PublishedRun> runs;
  private final List<ListedRun> listed;

  /** One line. {@code setup} is that of its newest point. */
  private static final class Line {
    private final List<List<Double>> points;
    private String setup = "";

    Line(int runs) {
      points = new ArrayList<>(Collections.nCopies(runs, List.of()));
    }
  }

  /** The chart has a label, a note and a link for each run. */
  record Data(List<String> labels, List<String> notes, List<String> links) {}

  Trend(List<PublishedRun> newestFirst) {
    listed = newestFirst.stream().map(ListedRun::of).toList();
    runs = new ArrayList<>(newestFirst);
    Collections.reverse(runs);
  }

  TrendPage page() {
    PublishedRun latest = runs.get(runs.size() - 1);
    // A suite's benchmarks differ in scale and may be hundreds, so each has a chart of its own.
    Map<String, Set<String>> byBenchmark = new LinkedHashMap<>();
    for (PublishedRun run : Stream.concat(Stream.of(latest), runs.stream()).toList()) {
      for (String name : run.points().keySet()) {
        byBenchmark
            .computeIfAbsent(run.benchmarkOf(name), unused -> new LinkedHashSet<>())
            .add(name);
      }
    }
    List<HtmlChart> charts = new ArrayList<>();
    boolean setupsChanged = false;
    for (Map.Entry<String, Set<String>> each : byBenchmark.entrySet()) {
      List<Charts.Row> rows = rowsOf(each.getKey(), each.getValue());
      setupsChanged |= rows.size() > each.getValue().size();
      charts.add(HtmlChart.of(chart(each.getKey(), rows)));
    }
    List<String> remarks =
        new ArrayList<>(
            List.of("A point names its run and commit, and a click on it opens the run."));
    if (!latest.contenders().isEmpty()) {
      remarks.add(NOT_INTERLEAVED);
    }
    if (setupsChanged) {
      remarks.add(
          "Where a contender's command or settings changed, a new line begins, with the next setup"
              + " number.");
    }
    if (latest.leftOut() != null) {
      remarks.add(
          "Only "
              + latest.points().size()
              + " of the latest run's "
              + (latest.points().size() + latest.leftOut())
              + " series are followed. Its page has them all.");
    }
    return new TrendPage(latest.title(), "../", charts, remarks, listed);
  }

  private List<Charts.Row> rowsOf(String benchmark, Set<String> names) {
    List<Charts.Row> rows = new ArrayList<>();
    for (String name : names) {
      String shown = benchmark.isEmpty() ? name : name.substring((benchmark + ": ").length());
      List<Line> lines = linesOf(name);
      for (int i = lines.size() - 1; i >= 0; i--) {
        rows.add(
            new Charts.Row(
                shown + (lines.size() > 1 ? " (setup " + (i + 1) + ")" : ""),
                rows.size(),
                lines.get(i).points));
      }
    }
    return rows;
  }

  private Chart chart(String benchmark, List<Charts.Row> rows) {
    // A run that measured nothing does not know its metric's unit.
    PublishedRun latest =
        runs.stream()
            .filter(run -> !run.points().isEmpty())
            .reduce((earlier, later) -> later)
            .orElseThrow();
    List<String> dates = runs.stream().map(run -> Dates.in(ZoneOffset.UTC, run.started())).toList();
    List<String> notes =
        runs.stream()
            .map(
                run ->
                    "run "
                        + run.id()
                        + (run.commit() == null ? "" : "\ncommit " + run.shortCommit()))
            .toList();
    List<String> links =
        runs.stream().map(run -> "../runs/" + run.id() + "/" + Site.INDEX).toList();
    return Charts.chart(
        Chart.Type.LINES,
        benchmark.isEmpty()
            ? latest.metric() + " from run to run. " + NOT_INTERLEAVED
            : latest.metric() + " at " + benchmark,
        new Metric(latest.metric(), latest.unit(), Metric.Better.LOWER, false),
        rows,
        new Data(dates, notes, links));
  }

  private List<Line> linesOf(String name) {
    List<Line> lines = new ArrayList<>();
    for (int i = 0; i < runs.size(); i++) {
      List<Double> point = runs.get(i).points().get(name);
      if (point == null) {
        continue;
      }
      String setup = runs.get(i).setups().getOrDefault(name, "");
      Line line =
          lines.stream()
              .filter(each -> Likeness.isSameSetup(each.setup, setup))
              .reduce((earlier, later) -> later)
              .orElse(null);
      if (line == null) {
        line = new Line(runs.size());
        lines.add(line);
      }
      line.points.set(i, point);
      line.setup = setup.isEmpty() ? line.setup : setup;
    }
    return lines;
  }
}
