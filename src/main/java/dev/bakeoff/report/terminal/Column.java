package dev.bakeoff.report.terminal;

import dev.bakeoff.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;

/** One column of a text table: its heading, then a cell for each row. */
record Column(List<String> cells, boolean rightAligned) {
  static final int GAP = 2;

  static <T> Column of(
      String heading, List<T> rows, boolean rightAligned, Function<T, String> cell) {
    return new Column(
        Stream.concat(Stream.of(heading), rows.stream().map(cell)).toList(), rightAligned);
  }

  int width() {
    return cells.stream().mapToInt(Text::width).max().orElse(0);
  }

  boolean isEmpty() {
    return cells.stream().skip(1).allMatch(String::isBlank);
  }

  static int width(List<Column> columns) {
    return columns.stream().mapToInt(column -> column.width() + GAP).sum() - GAP;
  }

  static List<String> lines(List<Column> columns) {
    List<Integer> widths = columns.stream().map(column -> column.width()).toList();
    List<String> lines = new ArrayList<>();
    for (int row = 0; row < columns.get(0).cells.size(); row++) {
      StringJoiner line = new StringJoiner(" ".repeat(GAP));
      for (int i = 0; i < columns.size(); i++) {
        String cell = columns.get(i).cells.get(row);
        String padding = " ".repeat(widths.get(i) - Text.width(cell));
        line.add(columns.get(i).rightAligned ? padding + cell : cell + padding);
      }
      lines.add(line.toString().stripTrailing());
    }
    return lines;
  }
}
