package dev.bakeoff.report.block;

import org.jspecify.annotations.Nullable;

/** One cell of a {@link Table}. */
public sealed interface Cell {
  String text();

  /** The same for a further table, in which a long command need not be given whole again. */
  default Cell inBrief() {
    return this instanceof Contender it
        ? new Contender(it.brief, it.brief, it.position, it.ranked)
        : this;
  }

  /** A user's name for something. */
  record Name(String text) implements Cell {}

  /**
   * A contender's name.
   *
   * @param position its place in the case from 0, which picks its colour in charts and their keys
   * @param brief what sentences call it, which is shorter if it is a long command
   */
  record Contender(String text, String brief, int position, boolean ranked) implements Cell {}

  /**
   * A case's label.
   *
   * @param number that of its {@link Block.Case}
   * @param sortedAs a text that puts the cases in their natural order, as 64k before 1M
   */
  record CaseLabel(String text, int number, String sortedAs) implements Cell {}

  /**
   * A number.
   *
   * @param value what it is sorted by; NaN if there is none
   * @param bar the interval of a comparison, for an output that draws it
   */
  record Figure(String text, double value, @Nullable Bar bar) implements Cell {
    public static final Figure NONE = new Figure("", Double.NaN);

    public Figure(String text, double value) {
      this(text, value, null);
    }
  }

  /** A verdict or a status. */
  record Verdict(String text, Standing standing) implements Cell {
    public static final Verdict NONE = new Verdict("", Standing.NONE);
  }

  /**
   * An interval on an axis where 0 is no difference. Ratios are given as their logarithms.
   *
   * @param margin how far from 0 a difference still counts as none
   * @param tooWide whether the interval says next to nothing
   */
  record Bar(double low, double estimate, double high, double margin, boolean tooWide) {}
}
