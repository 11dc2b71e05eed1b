package dev.bakeoff.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** Writes quantities for people: three digits, a scaled unit, the same in every locale. */
public final class Amounts {
  private static final List<Scale> TIME =
      List.of(
          new Scale("ns", 1e-9), new Scale("µs", 1e-6), new Scale("ms", 1e-3), new Scale("s", 1));
  private static final List<Scale> SIZE =
      List.of(
          new Scale("B", 1),
          new Scale("KiB", 1 << 10),
          new Scale("MiB", 1 << 20),
          new Scale("GiB", 1 << 30));

  private Amounts() {}

  /** A unit to show values in, and its size in the base unit. */
  public record Scale(String symbol, double size) {
    public String format(double value) {
      String number = number(value / size);
      return symbol.isEmpty() || symbol.equals("%") || symbol.startsWith("/")
          ? number + symbol
          : number + " " + symbol;
    }
  }

  public static Scale scaleFor(double value, String unit) {
    return switch (unit) {
      case "s" -> value == 0 ? new Scale("s", 1) : largestBelow(value, TIME);
      case "B" -> largestBelow(value, SIZE);
      case "B/s" ->
          new Scale(largestBelow(value, SIZE).symbol() + "/s", largestBelow(value, SIZE).size());
      case "1/s" -> new Scale("/s", 1);
      case "1" -> new Scale("", 1);
      case "%" -> new Scale("%", 0.01);
      default -> new Scale(unit, 1);
    };
  }

  private static Scale largestBelow(double value, List<Scale> scales) {
    Scale chosen = scales.get(0);
    for (Scale scale : scales) {
      if (Math.abs(value) >= scale.size()) {
        chosen = scale;
      }
    }
    return chosen;
  }

  public static String format(double value, String unit) {
    return scaleFor(value, unit).format(value);
  }

  /** Three significant digits; whole numbers keep all of theirs. */
  public static String number(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "–" : value > 0 ? "∞" : "-∞";
    }
    double size = Math.abs(value);
    if (size >= 1e12 || (size > 0 && size < 1e-4)) {
      return String.format(Locale.ROOT, "%.2e", value);
    }
    if (size >= 99.95 || value == Math.rint(value)) {
      return grouped(Math.round(value));
    }
    return fixed(value, 2 - (int) Math.floor(Math.log10(size * 1.0005)));
  }

  public static String fixed(double value, int decimals) {
    return BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP).toPlainString();
  }

  public static String grouped(long value) {
    StringBuilder digits = new StringBuilder(Long.toString(value));
    for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** A share as a percentage of two significant digits, or whole from 10%. */
  public static String percent(double share) {
    double percent = share * 100;
    if (Math.abs(percent) >= 10) {
      return grouped(Math.round(percent)) + "%";
    }
    return BigDecimal.valueOf(percent)
            .round(new MathContext(2))
            .stripTrailingZeros()
            .toPlainString()
        + "%";
  }

  /** A rough length of time, for forecasts. */
  public static String roughly(double seconds) {
    if (seconds < 90) {
      return Math.max(1, Math.round(seconds)) + " s";
    }
    return seconds < 5400 ? Math.round(seconds / 60) + " min" : fixed(seconds / 3600, 1) + " h";
  }
}
