package dev.bakeoff.kind.load.counts;

import dev.bakeoff.model.ReplyCount;
import dev.bakeoff.model.ReplySort;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Right answers by their step, the sort of reply that was recorded for them, and the sort that they
 * were. Every request is counted here, so it is one flat array.
 */
public final class ReplyCounts {
  private static final List<ReplySort> SORTS = List.of(ReplySort.values());
  private static final int WIDTH = SORTS.size();

  private long[] cells = new long[0];

  @SuppressWarnings("EnumOrdinal") // The cells never leave this process.
  public void count(int step, ReplySort recorded, ReplySort sort) {
    add((step * WIDTH + recorded.ordinal()) * WIDTH + sort.ordinal(), 1);
  }

  void add(ReplyCounts other) {
    for (int cell = other.cells.length - 1; cell >= 0; cell--) {
      add(cell, other.cells[cell]);
    }
  }

  private void add(int cell, long replies) {
    if (cell >= cells.length) {
      cells = Arrays.copyOf(cells, cell + 1);
    }
    cells[cell] += replies;
  }

  /** How many of all steps' replies were of this sort. */
  public long total(ReplySort sort) {
    return from(0).stream()
        .filter(each -> each.sort() == sort)
        .mapToLong(ReplyCount::replies)
        .sum();
  }

  /** The counts, with their steps numbered from this one, which is the first that is measured. */
  public List<ReplyCount> from(int firstStep) {
    return IntStream.range(0, cells.length)
        .filter(cell -> cells[cell] > 0)
        .mapToObj(
            cell ->
                new ReplyCount(
                    new ReplyCount.Group(
                        cell / WIDTH / WIDTH - firstStep, SORTS.get(cell / WIDTH % WIDTH)),
                    SORTS.get(cell % WIDTH),
                    cells[cell]))
        .toList();
  }
}
