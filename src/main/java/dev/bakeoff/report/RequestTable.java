package dev.bakeoff.report;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Column.Role;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The figures of each request of a mix, a scenario or a replay, with its contenders side by side.
 */
public final class RequestTable {
  private static final Metric LATENCY = Metric.seconds("latency");

  private RequestTable() {}

  private record Row(Cell contender, RequestFigures figures) {}

  /** The figures are over all trials. There are no rows if the case has one sort of request. */
  public static Table of(CaseResult result, Display display) {
    List<Row> rows = rows(result, display);
    if (rows.isEmpty()) {
      return Table.of();
    }
    return Table.of(
        Column.of("Request", Role.NAME, rows, row -> new Cell.Name(row.figures.name())),
        Column.of("Contender", Role.NAME, rows, Row::contender),
        Column.of("count", Role.FIGURE, rows, row -> Cells.count(row.figures.count())),
        Column.of("errors", Role.FIGURE, rows, row -> Cells.count(row.figures.errors())),
        Column.of("mean", Role.FIGURE, rows, row -> latency(row.figures.mean(), display)),
        Column.of("p50", Role.FIGURE, rows, row -> latency(row.figures.percentile(50), display)),
        Column.of("p99", Role.FIGURE, rows, row -> latency(row.figures.percentile(99), display)));
  }

  private static List<Row> rows(CaseResult result, Display display) {
    Map<String, Cell> names = Cells.contenders(result);
    Map<String, List<Row>> byRequest = new LinkedHashMap<>();
    for (ContenderResult contender : display.rows(result, true)) {
      for (RequestFigures figures : RequestFigures.pooled(contender.trials())) {
        byRequest
            .computeIfAbsent(figures.name(), name -> new ArrayList<>())
            .add(new Row(requireNonNull(names.get(contender.name())), figures));
      }
    }
    return byRequest.values().stream().flatMap(List::stream).toList();
  }

  private static Cell latency(double seconds, Display display) {
    return Double.isNaN(seconds)
        ? Cell.Figure.NONE
        : new Cell.Figure(display.amount(seconds, LATENCY), seconds);
  }
}
