package dev.bakeoff.report;

import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.Difference;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.text.Amounts;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** Plain ratios, for hyperfine's column. Everywhere else, a comparison is a {@link Difference}. */
public final class Ratios {
  private Ratios() {}

  /** A table cell, such as {@code 1.20× (1.17–1.23)}. */
  static String cell(Comparison comparison) {
    Interval interval = comparison.metric().exact() ? null : comparison.interval();
    if (!comparison.isRatio()) {
      return Difference.of(comparison).cell();
    }
    if (interval == null) {
      return number(comparison.estimate()) + "×";
    }
    if (Difference.of(comparison).isTooWide()) {
      String bound =
          interval.contains(1)
              ? "very unsure"
              : interval.low() > 1
                  ? "over " + number(interval.low())
                  : "under " + number(interval.high());
      return number(comparison.estimate()) + "× (" + bound + ")";
    }
    // An end that is rounded to 1.00 would seem to contradict a verdict of better or worse.
    boolean nearOne =
        !interval.contains(1)
            && Stream.of(interval.low(), interval.high())
                .anyMatch(end -> Math.abs(end - 1) < 0.005);
    DoubleFunction<String> show =
        value -> nearOne && value < 10 ? Amounts.fixed(value, 3) : number(value);
    return show.apply(comparison.estimate())
        + "× ("
        + show.apply(interval.low())
        + "–"
        + show.apply(interval.high())
        + ")";
  }

  /** A ratio without its sign, never in scientific notation for being small. */
  public static String number(double ratio) {
    if (ratio < 0.001) {
      return "1/" + Amounts.number(1 / ratio);
    }
    return ratio >= 0.1 && ratio < 10 ? Amounts.fixed(ratio, 2) : Amounts.number(ratio);
  }
}
