package dev.bakeoff.io.table;

import java.util.List;

/** A row of a table, and the line on which it starts. */
public record Row(long line, List<String> cells) {
  /** The number of cells up to the last one that is not blank. */
  int reach() {
    int reach = cells.size();
    while (reach > 0 && cells.get(reach - 1).isBlank()) {
      reach--;
    }
    return reach;
  }

  boolean isBlank() {
    return reach() == 0;
  }

  List<String> filledCells() {
    return cells.stream().filter(cell -> !cell.isBlank()).map(String::strip).toList();
  }

  /** The cell without the spaces around it; empty if the row ends before it. */
  public String cell(int column) {
    return column < cells.size() ? cells.get(column).strip() : "";
  }

  Row stripped() {
    return new Row(line, cells.stream().map(String::strip).toList());
  }

  boolean spansLines() {
    return cells.stream().anyMatch(cell -> cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0);
  }
}
