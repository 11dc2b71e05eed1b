package dev.bakeoff.report.terminal;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.report.Ratios;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.Interval;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/** Draws intervals on one scale, with a mark where there is no difference. */
final class IntervalBars {
  private final int width;
  private final double low;
  private final double high;

  IntervalBars(List<Comparison> comparisons, double margin, int width) {
    this.width = width;
    DoubleSummaryStatistics range =
        comparisons.stream()
            // An interval that says next to nothing would squeeze all the others into one cell.
            .flatMapToDouble(
                comparison ->
                    Ratios.isTooWide(comparison)
                        ? DoubleStream.of(points(comparison)[1])
                        : Arrays.stream(points(comparison)))
            .summaryStatistics();
    double least = comparisons.stream().allMatch(Comparison::isRatio) ? Math.log1p(margin) : 0;
    low = Math.min(range.getMin(), -least);
    high = Math.max(range.getMax(), least);
  }

  private static double[] points(Comparison comparison) {
    Interval interval =
        requireNonNullElse(
            comparison.interval(), new Interval(comparison.estimate(), comparison.estimate()));
    return DoubleStream.of(interval.low(), comparison.estimate(), interval.high())
        .map(value -> comparison.isRatio() ? Math.log(value) : value)
        .toArray();
  }

  String axis() {
    return new String(blank());
  }

  String bar(Comparison comparison) {
    char[] cells = blank();
    double[] points = points(comparison);
    for (int i = cell(points[0]); i <= cell(points[2]); i++) {
      cells[i] = cells[i] == '│' ? '┼' : '─';
    }
    cells[cell(points[1])] = '●';
    return new String(cells);
  }

  private char[] blank() {
    char[] cells = " ".repeat(width).toCharArray();
    cells[cell(0)] = '│';
    return cells;
  }

  private int cell(double value) {
    double share = high == low ? 0.5 : Math.max(0, Math.min(1, (value - low) / (high - low)));
    return (int) Math.round(share * (width - 1));
  }
}
