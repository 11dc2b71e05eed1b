package dev.bakeoff.model;

import org.jspecify.annotations.Nullable;

/**
 * Something measured.
 *
 * @param unit a base unit where there is one: {@code s}, {@code B}, {@code 1/s} or {@code 1}
 * @param exact whether it is the same in every trial, so that one trial settles it
 */
public record Metric(String name, String unit, Better better, boolean exact) {
  public static final Metric WALL_TIME = seconds("wall_time");
  public static final Metric USER_TIME = seconds("user_time");
  public static final Metric SYSTEM_TIME = seconds("system_time");
  public static final Metric PEAK_RSS = bytes("peak_rss");
  public static final Metric REQUESTS = new Metric("requests", "1", Better.HIGHER, false);

  /** Which way is good. */
  public enum Better {
    LOWER,
    HIGHER
  }

  public static Metric seconds(String name) {
    return new Metric(name, "s", Better.LOWER, false);
  }

  public static Metric bytes(String name) {
    return new Metric(name, "B", Better.LOWER, false);
  }

  public static Metric count(String name) {
    return new Metric(name, "1", Better.LOWER, false);
  }

  public boolean lowerIsBetter() {
    return better == Better.LOWER;
  }

  // A record's own equals and hashCode are linked at first use, which costs start-up time.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Metric that
        && name.equals(that.name)
        && unit.equals(that.unit)
        && better == that.better
        && exact == that.exact;
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
