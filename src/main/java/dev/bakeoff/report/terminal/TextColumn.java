package dev.bakeoff.report.terminal;

import dev.bakeoff.report.block.Column;
import dev.bakeoff.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** One column as it is printed. */
record TextColumn(String heading, List<String> cells, boolean rightAligned) {
  static final int GAP = 2;

  static TextColumn of(String heading, Column column, Paint paint) {
    return new TextColumn(
        heading, column.cells().stream().map(paint::cell).toList(), column.role().isNumber());
  }

  int width() {
    return Math.max(Text.width(heading), cells.stream().mapToInt(Text::width).max().orElse(0));
  }

  static int width(List<TextColumn> columns) {
    return columns.stream().mapToInt(column -> column.width() + GAP).sum() - GAP;
  }

  /** The headings, and then a line for each row. */
  static List<String> lines(List<TextColumn> columns, Paint paint) {
    int[] widths = columns.stream().mapToInt(column -> column.width()).toArray();
    List<String> lines = new ArrayList<>();
    for (int row = 0; row <= columns.get(0).cells.size(); row++) {
      StringJoiner line = new StringJoiner(" ".repeat(GAP));
      for (int i = 0; i < columns.size(); i++) {
        TextColumn column = columns.get(i);
        String cell = row == 0 ? column.heading : column.cells.get(row - 1);
        String padding = " ".repeat(widths[i] - Text.width(cell));
        line.add(column.rightAligned ? padding + cell : cell + padding);
      }
      lines.add(line.toString().stripTrailing());
    }
    lines.set(0, paint.dim(lines.get(0)));
    return lines;
  }
}
