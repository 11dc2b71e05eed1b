package dev.bakeoff.report;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Metric;
import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Column.Role;
import dev.bakeoff.report.block.Standing;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.stats.Agreement;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Difference;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.stats.Summary;
import dev.bakeoff.text.Amounts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A case's main table, with a row for each contender. */
public final class ResultTable {
  private final CaseResult result;
  private final Display display;
  private final Metric primary;
  private final List<ContenderResult> rows;

  private ResultTable(CaseResult result, Display display, boolean bestFirstByDefault) {
    this.result = result;
    this.display = display;
    primary = result.primary();
    rows = display.rows(result, bestFirstByDefault);
  }

  /**
   * The primary metric and its counterpart, the ratio and the verdict, and then the other metrics
   * that the display asks for.
   */
  public static Table of(CaseResult result, Display display) {
    return new ResultTable(result, display, true).usual();
  }

  /** The columns and the order of hyperfine's exports, which scripts read, and then the verdict. */
  public static Table inHyperfinesShape(CaseResult result, Display display) {
    return new ResultTable(result, display, false).hyperfines();
  }

  private Table usual() {
    Metric counterpart = Display.counterpart(result).orElse(null);
    List<Column> columns = new ArrayList<>();
    columns.add(names("Contender"));
    columns.add(
        ofPrimary(
                primary.name(),
                Role.PRIMARY,
                all -> new Cell.Figure(display.meanWithError(all, primary), all.mean()))
            .withLegend(Display.showsErrors(result) ? "± 95%" : ""));
    if (counterpart != null) {
      columns.add(figures(counterpart, Role.FIGURE));
    }
    columns.addAll(new SizeAndTime(result, display).columns(rows));
    columns.add(ratios("Against baseline", Role.RATIO, primary));
    columns.add(verdicts());
    Metric firstEvent = result.firstEvent();
    if (firstEvent != null && !firstEvent.equals(primary)) {
      columns.add(figures(firstEvent, Role.FIGURE));
      if (rows.stream().anyMatch(row -> result.comparison(row, firstEvent).isPresent())) {
        columns.add(ratios("its change", Role.FIGURE, firstEvent));
      }
    }
    for (Metric metric : display.mainMetrics(result)) {
      if (!metric.equals(counterpart) && !metric.equals(firstEvent)) {
        columns.add(figures(metric, metric.is(Metric.Trait.DETAIL) ? Role.DETAIL : Role.FIGURE));
      }
    }
    return new Table(columns);
  }

  /** All figures are in the unit that suits the best contender, and only the headings name it. */
  private Table hyperfines() {
    double best =
        result.order().stream()
            .findFirst()
            .flatMap(first -> Display.shown(first, primary))
            .map(Summary::mean)
            .orElse(0.0);
    Amounts.Scale scale = display.scale(best, primary);
    String mean = primary.is(Metric.Trait.PROCESS_TIME) ? "Mean" : "Mean " + primary.name();
    return Table.of(
        names("Command"),
        ofPrimary(mean, Role.PRIMARY, all -> bareMean(all, scale)).withUnit(scale.symbol()),
        ofPrimary("Min", Role.FIGURE, all -> bare(all.min(), scale)).withUnit(scale.symbol()),
        ofPrimary("Max", Role.FIGURE, all -> bare(all.max(), scale)).withUnit(scale.symbol()),
        Column.of("Relative", Role.RATIO, rows, this::relative),
        verdicts());
  }

  /** Scripts read a plain ratio here, such as {@code 0.80× (0.77–0.83)}. */
  private Cell relative(ContenderResult row) {
    Comparison change = result.comparison(row, primary).orElse(null);
    if (change == null || !change.isRatio()) {
      return change == null ? Cell.Figure.NONE : Cells.ratio(change);
    }
    Interval ends = Difference.of(change).interval();
    return new Cell.Figure(
        ratio(change.estimate())
            + "×"
            + (ends == null ? "" : " (" + ratio(ends.low()) + "–" + ratio(ends.high()) + ")"),
        change.worsening());
  }

  private static String ratio(double value) {
    return value >= 0.1 && value < 10 ? Amounts.fixed(value, 2) : Amounts.number(value);
  }

  private static Cell bare(double value, Amounts.Scale scale) {
    return new Cell.Figure(Amounts.number(value / scale.size()), value);
  }

  private Cell bareMean(Summary summary, Amounts.Scale scale) {
    Interval interval = summary.interval();
    String reach =
        interval == null || primary.exact()
            ? ""
            : " ± " + bare(interval.high() - summary.mean(), scale).text();
    return new Cell.Figure(bare(summary.mean(), scale).text() + reach, summary.mean());
  }

  private Column names(String heading) {
    Map<String, Cell> cells = Cells.contenders(result);
    return Column.of(heading, Role.NAME, rows, row -> requireNonNull(cells.get(row.name())));
  }

  private Column ofPrimary(String heading, Role role, Function<Summary, Cell> cell) {
    return Column.of(
        heading, role, rows, row -> Display.shown(row, primary).map(cell).orElse(Cell.Figure.NONE));
  }

  private Column figures(Metric metric, Role role) {
    return Column.of(metric.name(), role, rows, row -> Cells.figure(row, metric, display));
  }

  /** The baseline has no ratio, but it is sorted as no change. */
  private Column ratios(String heading, Role role, Metric metric) {
    return Column.of(
        heading,
        role,
        rows,
        row ->
            result
                .comparison(row, metric)
                .map(comparison -> Cells.ratioWithBar(comparison, result.judge().margin()))
                .orElse(row.ranked() ? new Cell.Figure("", 0) : Cell.Figure.NONE));
  }

  private Column verdicts() {
    return Column.of("Verdict", Role.VERDICT, rows, this::verdict);
  }

  private Cell verdict(ContenderResult row) {
    Cell.Verdict verdict = againstBaseline(row);
    return row.ranked() && result.contenders().droppedAfter(row).isPresent()
        ? new Cell.Verdict(
            verdict.text() + (verdict.text().isEmpty() ? "" : ", ") + "dropped", verdict.standing())
        : verdict;
  }

  private Cell.Verdict againstBaseline(ContenderResult row) {
    if (!row.ranked()) {
      return new Cell.Verdict(Sentences.status(row), Cells.status(row.status()).standing());
    }
    if ((result.order().size() > 1 || result.header().identical())
        && result.baseline().orElseThrow().name().equals(row.name())) {
      return new Cell.Verdict("baseline", Standing.BASELINE);
    }
    Agreement both = result.agreement();
    if (both != null) {
      ContenderResult baseline = result.baseline().orElseThrow();
      Cell.Verdict cell = Cells.verdict(both, baseline, row);
      // It stands beside the primary's ratio, which it would otherwise seem to contradict.
      boolean explained =
          both.isMixed(baseline, row)
              || both.verdict(baseline, row) == result.judge().verdict(baseline, row, primary);
      return explained ? cell : new Cell.Verdict(cell.text() + " (first event)", cell.standing());
    }
    return result
        .comparison(row, primary)
        .map(comparison -> Cells.verdict(comparison.verdict()))
        .orElse(Cell.Verdict.NONE);
  }
}
