package dev.bakeoff.io;

import dev.bakeoff.model.Metric;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Unit;
import dev.bakeoff.text.Words;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What {@code --metric NAME:UNIT:WAY} says of a metric. Which way is better comes from that flag,
 * from a file or from a unit, and never from the metric's name.
 */
public record MetricFlag(String name, String unit, Metric.Better better) {
  /** The name may hold colons, as JMH's do. */
  private static final Pattern WITH_WAY = Pattern.compile("(.+):([^:]*):(?i)(lower|higher)");

  private static final Pattern WITHOUT_WAY = Pattern.compile("([^:]+):([^:]+)");
  private static final Pattern TIME_FOR_EACH = Pattern.compile("(.+?)(?:/|[ _]per[ _]).+");
  private static final Pattern RATE_OF_ANYTHING =
      Pattern.compile("(?i)\\s*(?:1|#|counts?)?\\s*/.*");

  /** The way may be left out where the unit settles it. */
  public static MetricFlag parse(String flag) {
    Matcher parts = WITH_WAY.matcher(flag);
    if (parts.matches()) {
      String way = parts.group(3).toLowerCase(Locale.ROOT);
      return new MetricFlag(parts.group(1), parts.group(2), Words.parse(Metric.Better.class, way));
    }
    Matcher two = WITHOUT_WAY.matcher(flag);
    return (two.matches() ? directionOf(two.group(2)) : Optional.<Metric.Better>empty())
        .map(better -> new MetricFlag(two.group(1), two.group(2), better))
        .orElseThrow(
            () ->
                new BadInput(
                    "--metric '" + flag + "' must be NAME:UNIT:lower or NAME:UNIT:higher"));
  }

  /**
   * A time or a size is better lower, and a rate of work or of bytes is better higher. A bare rate
   * such as 1/s may be one of errors, so it settles nothing.
   */
  public static Optional<Metric.Better> directionOf(String unit) {
    return switch (baseOf(unit)) {
      case "s", "B" -> Optional.of(Metric.Better.LOWER);
      case "1/s", "B/s" ->
          RATE_OF_ANYTHING.matcher(unit).matches()
              ? Optional.empty()
              : Optional.of(Metric.Better.HIGHER);
      default -> isTimeForEach(unit) ? Optional.of(Metric.Better.LOWER) : Optional.empty();
    };
  }

  /** As ns/row is. A time for each time, such as s/s, is a share. */
  private static boolean isTimeForEach(String unit) {
    Matcher parts = TIME_FOR_EACH.matcher(unit);
    return parts.matches()
        && baseOf(parts.group(1)).equals("s")
        && !baseOf(unit.substring(unit.lastIndexOf('/') + 1)).equals("s");
  }

  private static String baseOf(String unit) {
    return Unit.known(unit).map(Unit::base).orElse("");
  }

  /** Whether nothing has said which way a measured metric is better, so that it cannot decide. */
  public static boolean isNeededFor(Metric metric) {
    return metric.is(Metric.Trait.UNDIRECTED) && directionOf(metric.unit()).isEmpty();
  }

  public static String remedy(String name) {
    return "--metric " + name + ":UNIT:lower or --metric " + name + ":UNIT:higher";
  }

  /** Says that a metric cannot decide anything yet. */
  public static String noDirection(String name) {
    return "nothing says whether lower or higher "
        + name
        + " is better; give "
        + remedy(name)
        + " (UNIT may be empty).";
  }
}
