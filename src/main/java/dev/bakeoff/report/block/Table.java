package dev.bakeoff.report.block;

import java.util.List;

/** Columns that all have the same number of cells. */
public record Table(List<Column> columns) {
  public static Table of(Column... columns) {
    return new Table(List.of(columns));
  }

  public int rows() {
    return columns.isEmpty() ? 0 : columns.get(0).cells().size();
  }

  public Table withoutEmptyColumns() {
    return new Table(columns.stream().filter(column -> !column.isEmpty()).toList());
  }

  public Table firstRows(int count) {
    return new Table(columns.stream().map(column -> column.firstRows(count)).toList());
  }

  /** False if the row is about a contender that is not ranked. */
  public boolean isRanked(int row) {
    for (Column column : columns) {
      if (column.cells().get(row) instanceof Cell.Contender contender) {
        return contender.ranked();
      }
    }
    return true;
  }
}
