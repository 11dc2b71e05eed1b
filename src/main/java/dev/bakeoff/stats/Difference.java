package dev.bakeoff.stats;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Metric;
import dev.bakeoff.text.Amounts;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a contender differs from its baseline, as every report writes it: a percentage of the
 * baseline's figure, as a gate's limit is, or a factor from double or half on. Without a ratio it
 * is an amount in the metric's unit.
 *
 * <p>A number's digits depend on its size alone, and are about two. A table, an overview and a gate
 * may each have an interval of their own, and must still show the same estimate.
 *
 * @param interval null if there is none to show
 */
public record Difference(
    Metric metric, boolean isRatio, double estimate, @Nullable Interval interval) {
  /** What would be rounded to 100% is a factor already. */
  private static final double DOUBLE = 1.995;

  /** An interval whose ends are further apart than this factor says too little to be printed. */
  private static final double WIDEST = 100;

  /** A difference below this is the arithmetic's own error. */
  private static final double NEGLIGIBLE = 1e-6;

  public static Difference of(Comparison comparison) {
    Interval ends = comparison.interval();
    double none = comparison.isRatio() ? 1 : 0;
    boolean certain = comparison.metric().exact() || new Interval(none, none).equals(ends);
    return new Difference(
        comparison.metric(), comparison.isRatio(), comparison.estimate(), certain ? null : ends);
  }

  public static Difference ofRatio(double ratio, Metric metric) {
    return new Difference(metric, true, ratio, null);
  }

  /** Such as "faster", "larger" or "lower". */
  public static String word(Metric metric, boolean better) {
    boolean lower = metric.lowerIsBetter();
    if (metric.unit().equals("s") ? lower : metric.unit().endsWith("/s") && !lower) {
      return better ? "faster" : "slower";
    }
    if (metric.unit().equals("B") && lower) {
      return better ? "smaller" : "larger";
    }
    return better == lower ? "lower" : "higher";
  }

  public String word(boolean better) {
    return word(metric, better);
  }

  public boolean isTooWide() {
    return isRatio && interval != null && !(interval.high() < WIDEST * interval.low());
  }

  public boolean isFactor() {
    return isFactor(estimate);
  }

  /** Such as "12%" or "7.3×". */
  public String size() {
    return number(estimate, 0) + unit(estimate);
  }

  /** Such as "12% slower" or "7.3× faster". */
  public String words() {
    return words(this::word);
  }

  /** The same with other words for better and worse. */
  public String words(Function<Boolean, String> word) {
    return size() + " " + word.apply(isBetter(estimate));
  }

  /** The worst or the best that the interval allows, such as "14% slower". */
  public String bound(boolean worst) {
    return bound(worst, this::word);
  }

  private String bound(boolean worst, Function<Boolean, String> word) {
    Interval ends = requireNonNull(interval);
    double value = worst == metric.lowerIsBetter() ? ends.high() : ends.low();
    return end(value) + unit(value) + " " + word.apply(isBetter(value));
  }

  /** Such as "between 2.0% faster and 3.1% slower". Empty without an interval. */
  public String between(Function<Boolean, String> word) {
    return interval == null ? "" : "between " + bound(false, word) + " and " + bound(true, word);
  }

  /** Such as "10% to 14%", for a difference whose direction is sure. Empty without an interval. */
  public String range() {
    if (interval == null) {
      return "";
    }
    String near = end(near(interval)) + unit(near(interval));
    return isTooWide()
        ? "at least " + near
        : near + " to " + end(far(interval)) + unit(far(interval));
  }

  /** Such as "12% slower (10–14)", or "+0.5% (-2.0 to +3.1)" if it may go either way. */
  public String cell() {
    if (interval == null) {
      return estimate == none() ? size() : words();
    }
    if (isSure()) {
      String near = end(near(interval));
      return words()
          + " ("
          + (isTooWide() ? "over " + near : near + "–" + end(far(interval)))
          + ")";
    }
    if (isFactor(interval.low()) || isFactor(interval.high())) {
      return words() + " (very unsure)";
    }
    return signed(estimate)
        + unit(estimate)
        + " ("
        + signed(interval.low())
        + " to "
        + signed(interval.high())
        + ")";
  }

  private double none() {
    return isRatio ? 1 : 0;
  }

  private boolean isBetter(double value) {
    return (value < none()) == metric.lowerIsBetter();
  }

  private boolean isSure() {
    return interval != null && !interval.contains(none());
  }

  private double near(Interval ends) {
    return estimate > none() ? ends.low() : ends.high();
  }

  private double far(Interval ends) {
    return estimate > none() ? ends.high() : ends.low();
  }

  /** The ends of an interval that lies on one side take the form of its estimate. */
  private boolean isFactor(double value) {
    double deciding = isSure() ? estimate : value;
    return isRatio && Math.max(deciding, 1 / deciding) >= DOUBLE;
  }

  private String signed(double value) {
    String number = number(value, 0);
    return (number.equals("0") ? "" : value < none() ? "-" : "+") + number;
  }

  /** Ends that would look equal get another digit, unless that leaves the estimate outside. */
  private String end(double value) {
    Interval ends = requireNonNull(interval);
    double step = Math.pow(10, -decimals(estimate));
    double shown = Math.rint(magnitude(estimate) / step) * step;
    boolean finer =
        isSure()
            && number(ends.low(), 0).equals(number(ends.high(), 0))
            && magnitude(near(ends)) < shown + step / 20
            && magnitude(far(ends)) > shown - step / 20;
    return number(value, finer ? 1 : 0);
  }

  /** Two shares differ by points, since a percentage would be taken as one of the baseline's. */
  private String unit(double value) {
    if (isRatio) {
      return isFactor(value) ? "×" : "%";
    }
    return metric.is(Metric.Trait.SHARE) ? " points" : scale().format(0).substring(1);
  }

  private Amounts.Scale scale() {
    return Amounts.scaleFor(
        estimate == 0 && interval != null ? interval.high() : estimate, metric.shownUnit());
  }

  private String number(double value, int moreDigits) {
    if (!isRatio) {
      return Amounts.number(Math.abs(value) / scale().size());
    }
    double none = isFactor(value) ? 1 : 0;
    double size = magnitude(value);
    if (!(size < 99.5)) {
      return Amounts.number(Math.floor(size + 0.5));
    }
    if (size - none < NEGLIGIBLE) {
      return Amounts.number(none);
    }
    return Amounts.fixed(size, decimals(value) + moreDigits);
  }

  private double magnitude(double ratio) {
    return isFactor(ratio) ? Math.max(ratio, 1 / ratio) : 100 * Math.abs(ratio - 1);
  }

  /** An end that is rounded to no change would seem to contradict a verdict of better or worse. */
  private int decimals(double ratio) {
    double change = magnitude(ratio) - (isFactor(ratio) ? 1 : 0);
    return magnitude(ratio) >= 9.95 ? 0 : Math.max(1, (int) -Math.floor(Math.log10(change / 0.95)));
  }
}
