package dev.bakeoff.io.table;

import dev.bakeoff.text.BadInput;

/** Words a mistake in a table, with its place written as the caller writes places. */
@FunctionalInterface
public interface Mistakes {
  /** Lines and columns count from 1, and a column is a cell, not a character. */
  BadInput at(long line, long column, String message);
}
