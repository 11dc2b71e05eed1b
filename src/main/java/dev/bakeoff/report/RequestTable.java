package dev.bakeoff.report;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Column.Role;
import dev.bakeoff.report.block.Remark;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.RequestResult;
import dev.bakeoff.stats.Verdict;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The figures of each request of a mix, a scenario or a replay, with its contenders side by side.
 */
public final class RequestTable {
  private static final int MOST_NOTES = 5;

  private RequestTable() {}

  private record Row(Cell contender, RequestFigures figures, Optional<Comparison> comparison) {}

  /** The figures are over all trials. There are no rows if the case has one sort of request. */
  public static Table of(CaseResult result, List<RequestResult> requests, Display display) {
    List<Row> rows = rows(result, requests, display);
    if (rows.isEmpty()) {
      return Table.of();
    }
    List<Column> columns =
        new ArrayList<>(
            List.of(
                Column.of("Request", Role.NAME, rows, row -> new Cell.Name(row.figures.name())),
                Column.of("Contender", Role.NAME, rows, Row::contender),
                Column.of("count", Role.FIGURE, rows, row -> Cells.count(row.figures.count())),
                Column.of("errors", Role.FIGURE, rows, row -> Cells.count(row.figures.errors())),
                Column.of("mean", Role.FIGURE, rows, row -> latency(row.figures.mean(), display)),
                percentile(50, rows, display),
                percentile(99, rows, display)));
    if (rows.stream().anyMatch(row -> row.comparison.isPresent())) {
      columns.add(Column.of("Ratio of means", Role.RATIO, rows, RequestTable::ratio));
      columns.add(Column.of("Verdict", Role.VERDICT, rows, RequestTable::verdict));
    }
    return new Table(columns);
  }

  /** Names the requests that are worse where the case's own verdict does not say so. */
  public static List<Remark> notes(CaseResult result, List<RequestResult> requests) {
    return firstFew(hiddenLosses(result, requests, ""));
  }

  /** The same for all cases, beside an overview and at its error level. */
  public static List<Remark> notes(Analysis analysis) {
    return firstFew(
        analysis.cases().stream()
            .flatMap(
                result ->
                    hiddenLosses(
                        result,
                        RequestResult.of(result, analysis.run().study(), analysis.cases().size()),
                        result.header().label().isEmpty() ? "" : CaseLabels.text(result) + ": ")));
  }

  private static List<Remark> firstFew(Stream<String> sentences) {
    return Words.firstFew(sentences.toList(), MOST_NOTES).stream()
        .map(sentence -> new Remark(Remark.Kind.NOTE, sentence))
        .toList();
  }

  private static Stream<String> hiddenLosses(
      CaseResult result, List<RequestResult> requests, String where) {
    return result.contenders().ranked().stream()
        .filter(
            each ->
                result.comparison(each, result.primary()).filter(RequestTable::isWorse).isEmpty())
        .flatMap(
            each ->
                requests.stream()
                    .flatMap(
                        request ->
                            request
                                .comparison(each.name(), RequestResult.MEAN)
                                .filter(RequestTable::isWorse)
                                .map(loss -> where + sentence(request.name(), loss))
                                .stream()));
  }

  private static boolean isWorse(Comparison comparison) {
    return comparison.verdict() == Verdict.WORSE;
  }

  private static String sentence(String request, Comparison loss) {
    return loss.contender()
        + " is slower than "
        + loss.baseline()
        + " for "
        + request
        + ", with "
        + Ratios.cell(loss)
        + " the mean latency.";
  }

  private static List<Row> rows(CaseResult result, List<RequestResult> requests, Display display) {
    Map<String, Cell> names = Cells.contenders(result);
    Map<String, List<Row>> byRequest = new LinkedHashMap<>();
    for (ContenderResult contender : display.rows(result, true)) {
      for (RequestFigures figures : RequestFigures.pooled(contender.trials())) {
        Optional<Comparison> comparison =
            RequestResult.named(requests, figures.name())
                .flatMap(request -> request.comparison(contender.name(), RequestResult.MEAN));
        byRequest
            .computeIfAbsent(figures.name(), name -> new ArrayList<>())
            .add(new Row(requireNonNull(names.get(contender.name())), figures, comparison));
      }
    }
    return byRequest.values().stream().flatMap(List::stream).toList();
  }

  private static Column percentile(int rank, List<Row> rows, Display display) {
    return Column.of(
        "p" + rank, Role.FIGURE, rows, row -> latency(row.figures.percentile(rank), display));
  }

  private static Cell latency(double seconds, Display display) {
    return Double.isNaN(seconds)
        ? Cell.Figure.NONE
        : new Cell.Figure(display.amount(seconds, RequestResult.MEAN), seconds);
  }

  private static Cell ratio(Row row) {
    return row.comparison.map(Cells::ratio).orElse(Cell.Figure.NONE);
  }

  private static Cell verdict(Row row) {
    return row.comparison.map(each -> Cells.verdict(each.verdict())).orElse(Cell.Verdict.NONE);
  }
}
