package dev.bakeoff.report;

import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.text.Amounts;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** Comparisons as figures, in the same form in every table. */
public final class Ratios {
  /** An interval whose ends are further apart than this factor says too little to be printed. */
  private static final double WIDEST = 100;

  private Ratios() {}

  public static boolean isTooWide(Comparison comparison) {
    Interval interval = comparison.interval();
    return comparison.isRatio() && interval != null && !(interval.high() < WIDEST * interval.low());
  }

  /** A table cell, such as {@code 1.20× (1.17–1.23)}. */
  public static String cell(Comparison comparison) {
    Interval interval = comparison.metric().exact() ? null : comparison.interval();
    if (!comparison.isRatio()) {
      Amounts.Scale scale =
          Amounts.scaleFor(comparison.estimate(), comparison.metric().shownUnit());
      return (comparison.estimate() > 0 ? "+" : "")
          + scale.format(comparison.estimate())
          + (interval == null
              ? ""
              : " ± " + Amounts.number((interval.high() - comparison.estimate()) / scale.size()));
    }
    if (interval == null) {
      return number(comparison.estimate()) + "×";
    }
    if (isTooWide(comparison)) {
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
