package dev.bakeoff.text;

import java.time.Duration;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers, durations and shares as users write them. */
public final class Quantities {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?");
  private static final double LONGEST_SECONDS = 1e9;

  private Quantities() {}

  /** A plain, finite decimal number; empty for anything else, such as {@code 1,5} or NaN. */
  public static OptionalDouble number(String text) {
    if (!NUMBER.matcher(text.strip()).matches()) {
      return OptionalDouble.empty();
    }
    double value = Double.parseDouble(text);
    return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
  }

  /** {@code 250ms}, {@code 2s} or {@code 5m}; a bare number is seconds. */
  public static Duration duration(String text) {
    double seconds = amount(text.endsWith("m") ? text + "in" : text, "s");
    if (!(seconds <= LONGEST_SECONDS)) {
      throw new BadInput("'" + text + "' is not a duration such as 250ms, 2s or 5m");
    }
    return Duration.ofNanos(Math.round(seconds * 1e9));
  }

  /** {@code 5} or {@code 5%}, as 0.05. */
  public static double percent(String text) {
    double percent = number(text.replaceFirst("%$", "")).orElse(-1);
    if (percent < 0) {
      throw new BadInput("'" + text + "' is not a percentage such as 5 or 5%");
    }
    return percent / 100;
  }

  /** A number of zero or more with an optional unit, in the base unit; NaN if it is not one. */
  public static double amount(String text, String base) {
    Matcher number = NUMBER.matcher(text);
    if (!number.lookingAt() || text.startsWith("-")) {
      return Double.NaN;
    }
    String suffix = text.substring(number.end());
    Unit unit = Unit.parse(suffix.isBlank() ? base : suffix);
    return unit.base().equals(base)
        ? Double.parseDouble(number.group()) * unit.factor()
        : Double.NaN;
  }

  public static double seconds(Duration duration) {
    return duration.toNanos() / 1e9;
  }
}
