package dev.bakeoff.text;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A unit as people write it, as a multiple of a base unit. */
public record Unit(String base, double factor) {
  private static final Map<String, Unit> BY_SPELLING = new HashMap<>();

  static {
    spell("s", 1e-9, "ns nsec nsecs nanos nanosecond nanoseconds");
    spell("s", 1e-6, "us µs μs usec usecs µsec μsec micros microsecond microseconds");
    spell("s", 1e-3, "ms msec msecs millis millisecond milliseconds");
    spell("s", 1, "s sec secs second seconds");
    spell("s", 60, "min mins minute minutes");
    spell("s", 3600, "h hr hrs hour hours");
    spell("s", 86_400, "day days");
    spell("B", 1, "b byte bytes");
    spell("B", 1e3, "kb kbyte kbytes kilobyte kilobytes");
    spell("B", 1e6, "mb mbyte mbytes megabyte megabytes");
    spell("B", 1e9, "gb gbyte gbytes gigabyte gigabytes");
    spell("B", 1e12, "tb terabyte terabytes");
    spell("B", 1 << 10, "kib kibibyte kibibytes");
    spell("B", 1 << 20, "mib mebibyte mebibytes");
    spell("B", 1 << 30, "gib gibibyte gibibytes");
    spell("B", 1L << 40, "tib tebibyte tebibytes");
    spell("B", 1.0 / 8, "bit bits");
    spell("B", 1e3 / 8, "kbit kbits");
    spell("B", 1e6 / 8, "mbit mbits");
    spell("B", 1e9 / 8, "gbit gbits");
    spell("1/s", 1, "hz rps qps tps fps iops");
    spell("1/s", 1e3, "khz");
    spell("1/s", 1e6, "mhz");
    spell("1/s", 1e9, "ghz");
    spell("1/s", 1.0 / 60, "rpm");
    spell("1", 0.01, "% pct percent");
    spell("1", 1, "1 # count counts integer");
    BY_SPELLING.put("", new Unit("1", 1));
  }

  private static void spell(String base, double factor, String spellings) {
    for (String spelling : spellings.split(" ", -1)) {
      BY_SPELLING.put(spelling, new Unit(base, factor));
    }
  }

  /**
   * Understands times, sizes, shares and their rates, in any letter case. A rate of anything else
   * counts those things, and any other unit is its own base.
   */
  public static Unit parse(String written) {
    String unit = tidy(written);
    return lookUp(unit)
        .or(() -> unit.contains("/") ? rate(new Unit("1", 1), unit) : Optional.empty())
        .orElse(new Unit(unit, 1));
  }

  /** Empty unless all of the unit is understood, so that it can be converted to any of its base. */
  public static Optional<Unit> known(String written) {
    return lookUp(tidy(written));
  }

  /** A figure for one operation has the unit of the figure alone. */
  private static String tidy(String written) {
    return written
        .strip()
        .replaceFirst("(?i)(?:^|[\\h_])per[\\h_]", "/")
        .replaceAll("\\h*/\\h*", "/")
        .replaceFirst("(?i)/(?:op|operation|it|iter|iteration)$", "")
        // In a rate, a capital and a small b mean bits.
        .replaceFirst("^([KMG])b(?:/|p(?=s$))", "$1bit/")
        .replaceFirst("^([kKMG]i?B)ps$", "$1/s")
        .replaceFirst("(?i)^([kmg]?)bps$", "$1bit/s");
  }

  private static Optional<Unit> lookUp(String unit) {
    int slash = unit.lastIndexOf('/');
    if (slash >= 0) {
      String what = unit.substring(0, slash);
      return lookUp(what).or(() -> counted(what)).flatMap(amount -> rate(amount, unit));
    }
    // Alone, Mb is megabits to some writers and megabytes to others.
    return unit.matches("[KMGT]b")
        ? Optional.empty()
        : Optional.ofNullable(BY_SPELLING.get(unit.toLowerCase(Locale.ROOT)));
  }

  /** Things that are counted, perhaps in thousands, millions or billions, such as {@code kops}. */
  private static Optional<Unit> counted(String what) {
    String things =
        "(?i:(?:op|operation|req|request|it|iter|iteration|item|row|record|msg|message|event|call"
            + "|frame|token|transaction|txn|tx)s?|query|queries)";
    if (what.matches(things)) {
      return Optional.of(new Unit("1", 1));
    }
    if (!what.matches("[kKMG] ?" + things + "?")) {
      return Optional.empty();
    }
    return Optional.of(
        new Unit("1", what.startsWith("G") ? 1e9 : what.startsWith("M") ? 1e6 : 1e3));
  }

  private static Optional<Unit> rate(Unit amount, String unit) {
    int slash = unit.lastIndexOf('/');
    boolean ofTime = lookUp(unit.substring(0, slash)).filter(Unit::isTime).isPresent();
    return lookUp(unit.substring(slash + 1))
        .filter(per -> per.isTime() && !ofTime)
        .map(per -> new Unit(amount.base.equals("B") ? "B/s" : "1/s", amount.factor / per.factor));
  }

  public boolean isPercent() {
    return equals(BY_SPELLING.get("%"));
  }

  private boolean isTime() {
    return base.equals("s");
  }
}
