package dev.bakeoff.model;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something measured. It describes itself, so that statistics and reports need not know its name.
 *
 * @param unit a base unit where there is one: {@code s}, {@code B}, {@code 1/s} or {@code 1}
 * @param exact whether it is the same in every trial, so that one trial settles it
 * @param percentile from 0 to 100, if it is that percentile of the trial's latency histogram.
 *     Reports then show it over the requests of all trials, since a mean of percentiles misleads.
 */
public record Metric(
    String name,
    String unit,
    Better better,
    boolean exact,
    Set<Trait> traits,
    @Nullable Double percentile) {
  public static final Metric WALL_TIME =
      seconds("wall_time").with(Trait.IMPLIED, Trait.PROCESS_TIME);
  public static final Metric CPU_TIME = seconds("cpu_time");
  public static final Metric USER_TIME = seconds("user_time").with(Trait.DETAIL);
  public static final Metric SYSTEM_TIME = seconds("system_time").with(Trait.DETAIL);
  public static final Metric PEAK_RSS = bytes("peak_rss");
  public static final Metric REQUESTS =
      new Metric("requests", "1", Better.HIGHER, false).with(Trait.DETAIL);

  /** How many records a format's figures are the totals of. */
  public static final Metric RECORDS =
      new Metric("records", "1", Better.LOWER, true).with(Trait.DETAIL, Trait.UNDIRECTED);

  /** Only a codec with generated classes has it. */
  public static final Metric WRITE_TIME = seconds("write_time").with(Trait.DETAIL);

  /** A format's round trip, less the converting that generated classes spare an application. */
  public static final Metric APPLICATION_TIME = seconds("application_time").with(Trait.DETAIL);

  /** What statistics and reports do with a metric. Journals spell these, so none is renamed. */
  public enum Trait {
    /** It seldom decides a choice, so narrow tables leave it out unless it is the primary. */
    DETAIL,
    /** "Faster" alone means this metric, so sentences do not name it. */
    IMPLIED,
    /** A saturated load generator understates it, so that caveat forbids a winner. */
    LIMITED_BY_GENERATOR,
    /** The time from a command's launch to its exit, which caches and the launch cost affect. */
    PROCESS_TIME,
    /**
     * Nothing says which way is better. It gets verdicts only as the primary, where its unit
     * decides.
     */
    UNDIRECTED,
    /** The bytes along the horizontal axis of the chart with the Pareto front. */
    PARETO_SIZE,
    /** The time along the vertical axis of that chart. */
    PARETO_TIME,
    /** A part of a whole, which is kept as a fraction and shown to people as a percentage. */
    SHARE
  }

  /** Which way is good. */
  public enum Better {
    LOWER,
    HIGHER
  }

  /** A metric without traits. */
  public Metric(String name, String unit, Better better, boolean exact) {
    this(name, unit, better, exact, Set.of(), null);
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

  public Metric with(Trait... more) {
    Set<Trait> all = EnumSet.noneOf(Trait.class);
    all.addAll(traits);
    Collections.addAll(all, more);
    return new Metric(name, unit, better, exact, Collections.unmodifiableSet(all), percentile);
  }

  public Metric atPercentile(double rank) {
    return new Metric(name, unit, better, exact, traits, rank);
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** The unit by which a value is written for people. */
  public String shownUnit() {
    return is(Trait.SHARE) ? "%" : unit;
  }

  public boolean lowerIsBetter() {
    return better == Better.LOWER;
  }

  /**
   * Traits and the percentile are left out. A run that a later release resumes may describe a
   * metric more fully, and its old and new values must still be one series.
   */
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
