package dev.bakeoff.report;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.model.Timing;
import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Column.Role;
import dev.bakeoff.report.block.Remark;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Difference;
import dev.bakeoff.stats.EmptyReplies;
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
  private static final Metric FIRST_EVENT = Timing.FIRST_EVENT.mean();

  private RequestTable() {}

  private record Row(
      Cell contender,
      String name,
      RequestFigures figures,
      double empty,
      Optional<RequestResult> request) {
    Optional<Comparison> comparison(Metric metric) {
      return request.flatMap(each -> each.comparison(name, metric));
    }
  }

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
    if (rows.stream().anyMatch(row -> !Double.isNaN(row.empty))) {
      int afterErrors = 4;
      columns.add(afterErrors, Column.of("empty", Role.FIGURE, rows, row -> empty(row, display)));
    }
    if (result.firstEvent() != null) {
      columns.add(Column.of("first event", Role.FIGURE, rows, row -> firstEvent(row, display)));
    }
    if (rows.stream().anyMatch(row -> row.comparison(RequestResult.MEAN).isPresent())) {
      columns.add(
          Column.of(
              "Mean against baseline", Role.RATIO, rows, row -> ratio(row, RequestResult.MEAN)));
      if (result.firstEvent() != null) {
        columns.add(
            Column.of(
                "First event against baseline", Role.RATIO, rows, row -> ratio(row, FIRST_EVENT)));
      }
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
                            RequestResult.of(
                                result, analysis.run().study(), analysis.cases().size()),
                            result.header().label().isEmpty() ? "" : CaseLabels.text(result) + ": ")
                        .map(new Nicknames(result.header())::in)));
  }

  private static List<Remark> firstFew(Stream<String> sentences) {
    return Words.firstFew(sentences.toList(), MOST_NOTES).stream()
        .map(sentence -> new Remark(Remark.Kind.NOTE, sentence))
        .toList();
  }

  private static Stream<String> hiddenLosses(
      CaseResult result, List<RequestResult> requests, String where) {
    return Stream.concat(
            hiddenLosses(result, result.primary(), requests, RequestResult.MEAN),
            hiddenLosses(result, FIRST_EVENT, requests, FIRST_EVENT))
        .map(sentence -> where + sentence);
  }

  private static Stream<String> hiddenLosses(
      CaseResult result, Metric ofWhole, List<RequestResult> requests, Metric metric) {
    return result.contenders().ranked().stream()
        .filter(each -> result.comparison(each, ofWhole).filter(RequestTable::isWorse).isEmpty())
        .flatMap(
            each ->
                requests.stream()
                    .flatMap(
                        request ->
                            request
                                .comparison(each.name(), metric)
                                .filter(RequestTable::isWorse)
                                .map(loss -> sentence(request.name(), loss))
                                .stream()));
  }

  private static boolean isWorse(Comparison comparison) {
    return comparison.verdict() == Verdict.WORSE;
  }

  private static String sentence(String request, Comparison loss) {
    Difference difference = Difference.of(loss);
    return loss.contender()
        + " is "
        + difference.words()
        + " than "
        + loss.baseline()
        + " for "
        + request
        + (loss.metric().equals(FIRST_EVENT) ? ", to the first event (" : ", in mean latency (")
        + difference.range()
        + ").";
  }

  private static List<Row> rows(CaseResult result, List<RequestResult> requests, Display display) {
    Map<String, Cell> names = Cells.contenders(result);
    Map<String, List<Row>> byRequest = new LinkedHashMap<>();
    for (ContenderResult contender : display.rows(result, true)) {
      int step = 0;
      for (RequestFigures figures : RequestFigures.pooled(contender.trials())) {
        double empty = EmptyReplies.share(contender, step++);
        Optional<RequestResult> request = RequestResult.named(requests, figures.name());
        byRequest
            .computeIfAbsent(figures.name(), name -> new ArrayList<>())
            .add(
                new Row(
                    requireNonNull(names.get(contender.name())),
                    contender.name(),
                    figures,
                    empty,
                    request));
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

  private static Cell firstEvent(Row row, Display display) {
    return row.request
        .map(each -> Cells.figure(each.alone().contenders().named(row.name), FIRST_EVENT, display))
        .orElse(Cell.Figure.NONE);
  }

  private static Cell empty(Row row, Display display) {
    return Double.isNaN(row.empty)
        ? Cell.Figure.NONE
        : new Cell.Figure(display.amount(row.empty, EmptyReplies.RATE), row.empty);
  }

  private static Cell ratio(Row row, Metric metric) {
    return row.comparison(metric).map(Cells::ratio).orElse(Cell.Figure.NONE);
  }

  private static Cell verdict(Row row) {
    Comparison means = row.comparison(RequestResult.MEAN).orElse(null);
    if (means == null) {
      return Cell.Verdict.NONE;
    }
    RequestResult request = row.request.orElseThrow();
    CaseResult alone = request.alone();
    return request
        .agreement()
        .map(
            both ->
                Cells.verdict(
                    both,
                    alone.contenders().named(means.baseline()),
                    alone.contenders().named(row.name)))
        .orElseGet(() -> Cells.verdict(means.verdict()));
  }
}
