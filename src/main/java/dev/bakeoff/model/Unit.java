package dev.bakeoff.model;

/** A unit as people write it, as a multiple of a base unit. */
public record Unit(String base, double factor) {
  /** Understands times, sizes, shares and their rates. Any other unit is its own base. */
  public static Unit parse(String written) {
    String unit = written.strip().replaceFirst("/op$", "");
    int slash = unit.lastIndexOf('/');
    if (slash >= 0) {
      Unit per = parse(unit.substring(slash + 1));
      Unit what = parse(unit.substring(0, slash));
      if (!per.base.equals("s") || what.base.equals("s")) {
        return new Unit(unit, 1);
      }
      return new Unit(what.base.equals("B") ? "B/s" : "1/s", what.factor / per.factor);
    }
    return switch (unit) {
      case "ns", "nanosecond" -> new Unit("s", 1e-9);
      case "us", "µs", "μs", "microsecond" -> new Unit("s", 1e-6);
      case "ms", "millisecond" -> new Unit("s", 1e-3);
      case "s", "sec", "second", "seconds" -> new Unit("s", 1);
      case "min" -> new Unit("s", 60);
      case "h", "hr" -> new Unit("s", 3600);
      case "B", "byte", "bytes" -> new Unit("B", 1);
      case "kB", "KB" -> new Unit("B", 1e3);
      case "MB" -> new Unit("B", 1e6);
      case "GB" -> new Unit("B", 1e9);
      case "KiB" -> new Unit("B", 1 << 10);
      case "MiB" -> new Unit("B", 1 << 20);
      case "GiB" -> new Unit("B", 1 << 30);
      case "Hz" -> new Unit("1/s", 1);
      case "%" -> new Unit("1", 0.01);
      case "", "1", "count", "integer" -> new Unit("1", 1);
      default -> new Unit(unit, 1);
    };
  }
}
