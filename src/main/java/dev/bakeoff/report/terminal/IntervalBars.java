package dev.bakeoff.report.terminal;

import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Table;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Draws intervals on one scale, with a mark where there is no difference. */
final class IntervalBars {
  private final int width;
  private final double low;
  private final double high;

  private IntervalBars(List<Cell.Bar> bars, int width) {
    this.width = width;
    DoubleSummaryStatistics range =
        bars.stream()
            // An interval that says next to nothing would squeeze all the others into one cell.
            .flatMapToDouble(
                bar ->
                    bar.tooWide()
                        ? DoubleStream.of(bar.estimate())
                        : DoubleStream.of(bar.low(), bar.estimate(), bar.high()))
            .summaryStatistics();
    double margin = bars.stream().mapToDouble(Cell.Bar::margin).min().orElse(0);
    low = Math.min(range.getMin(), -margin);
    high = Math.max(range.getMax(), margin);
  }

  /** The bars of a table's ratios, if it has any. A ranked row without one gets the mark alone. */
  static Optional<TextColumn> of(Table table, int width) {
    List<Cell> ratios =
        table.columns().stream()
            .filter(column -> column.role() == Column.Role.RATIO)
            .findFirst()
            .map(Column::cells)
            .orElse(List.of());
    List<Cell.Bar> bars =
        ratios.stream().map(IntervalBars::barOf).filter(Objects::nonNull).toList();
    if (bars.isEmpty()) {
      return Optional.empty();
    }
    IntervalBars scale = new IntervalBars(bars, width);
    List<String> cells = new ArrayList<>();
    for (int row = 0; row < ratios.size(); row++) {
      cells.add(table.isRanked(row) ? scale.draw(barOf(ratios.get(row))) : "");
    }
    return Optional.of(new TextColumn("", cells, false));
  }

  private static Cell.@Nullable Bar barOf(Cell cell) {
    return cell instanceof Cell.Figure figure ? figure.bar() : null;
  }

  private String draw(Cell.@Nullable Bar bar) {
    char[] cells = " ".repeat(width).toCharArray();
    cells[cell(0)] = '│';
    if (bar != null) {
      for (int i = cell(bar.low()); i <= cell(bar.high()); i++) {
        cells[i] = cells[i] == '│' ? '┼' : '─';
      }
      cells[cell(bar.estimate())] = '●';
    }
    return new String(cells);
  }

  private int cell(double value) {
    double share = high == low ? 0.5 : Math.max(0, Math.min(1, (value - low) / (high - low)));
    return (int) Math.round(share * (width - 1));
  }
}
