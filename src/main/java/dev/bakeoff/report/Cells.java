package dev.bakeoff.report;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Status;
import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Standing;
import dev.bakeoff.stats.Agreement;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Difference;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.stats.Verdict;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;

/** The cells that several tables have. */
final class Cells {
  private Cells() {}

  /** By name, the cell of each of a case's contenders. */
  static Map<String, Cell> contenders(CaseResult result) {
    List<ContenderResult> all = result.contenders().all();
    Map<String, Cell> cells = new HashMap<>();
    Nicknames nicknames = new Nicknames(result.header());
    for (int position = 0; position < all.size(); position++) {
      ContenderResult contender = all.get(position);
      cells.put(
          contender.name(),
          new Cell.Contender(
              contender.name(), nicknames.in(contender.name()), position, contender.ranked()));
    }
    return cells;
  }

  /** A contender's name outside its case's own table. */
  static Cell name(CaseResult result, String contender) {
    return new Cell.Name(new Nicknames(result.header()).in(contender));
  }

  static Cell figure(ContenderResult contender, Metric metric, Display display) {
    return Display.shown(contender, metric)
        .map(summary -> new Cell.Figure(display.amount(summary.mean(), metric), summary.mean()))
        .orElse(Cell.Figure.NONE);
  }

  static Cell count(long count) {
    return new Cell.Figure(Amounts.grouped(count), (double) count);
  }

  static Cell ratio(Comparison comparison) {
    return new Cell.Figure(Difference.of(comparison).cell(), comparison.worsening());
  }

  static Cell ratioWithBar(Comparison comparison, double margin) {
    double estimate = comparison.estimate();
    Interval interval = requireNonNullElse(comparison.interval(), new Interval(estimate, estimate));
    DoubleUnaryOperator onAxis = value -> comparison.isRatio() ? Math.log(value) : value;
    return new Cell.Figure(
        Difference.of(comparison).cell(),
        comparison.worsening(),
        new Cell.Bar(
            onAxis.applyAsDouble(interval.low()),
            onAxis.applyAsDouble(estimate),
            onAxis.applyAsDouble(interval.high()),
            comparison.isRatio() ? Math.log1p(margin) : 0,
            Difference.of(comparison).isTooWide()));
  }

  static Cell.Verdict verdict(Verdict verdict) {
    return new Cell.Verdict(
        Words.of(verdict),
        switch (verdict) {
          case BETTER -> Standing.BETTER;
          case WORSE -> Standing.WORSE;
          case SAME -> Standing.SAME;
          case UNDECIDED -> Standing.UNDECIDED;
        });
  }

  /** The verdict on a stream's first event and its end together. */
  static Cell.Verdict verdict(Agreement both, ContenderResult baseline, ContenderResult contender) {
    return both.isMixed(baseline, contender)
        ? new Cell.Verdict("mixed", Standing.UNDECIDED)
        : verdict(both.verdict(baseline, contender));
  }

  static Cell.Verdict status(Status status) {
    return new Cell.Verdict(
        Words.of(status),
        switch (status) {
          case OK -> Standing.NONE;
          case FAILED -> Standing.FAILED;
          case WRONG -> Standing.WRONG;
          case INVALID -> Standing.INVALID;
          case UNSUPPORTED -> Standing.UNSUPPORTED;
        });
  }
}
