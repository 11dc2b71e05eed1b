package dev.bakeoff.journal;

import static dev.bakeoff.model.Metric.Trait.DETAIL;
import static dev.bakeoff.model.Metric.Trait.IMPLIED;
import static dev.bakeoff.model.Metric.Trait.LIMITED_BY_GENERATOR;
import static dev.bakeoff.model.Metric.Trait.PARETO_SIZE;
import static dev.bakeoff.model.Metric.Trait.PARETO_TIME;

import dev.bakeoff.model.Metric;
import java.util.List;

/**
 * The traits of the metrics that release 0.1.0 knew by name. Its journals record no traits, and
 * neither do tables, so they get them here. A new metric needs no line in this class.
 */
public final class ReleasedMetrics {
  private ReleasedMetrics() {}

  /** A metric that has traits or a percentile already is returned as it is. */
  public static Metric withTraits(Metric metric) {
    if (!metric.traits().isEmpty() || metric.percentile() != null) {
      return metric;
    }
    // The checks on a command's time rely on its unit and direction too.
    return metric.equals(Metric.WALL_TIME) ? Metric.WALL_TIME : byName(metric);
  }

  /** Earlier journals call more traffic better, which it is not. */
  static Metric corrected(Metric metric) {
    return isTraffic(metric) && !metric.lowerIsBetter()
        ? Metric.bytes(metric.name()).with(DETAIL, Metric.Trait.UNDIRECTED)
        : metric;
  }

  private static boolean isTraffic(Metric metric) {
    return List.of("bytes_sent", "bytes_received").contains(metric.name())
        && metric.unit().equals("B");
  }

  private static Metric byName(Metric metric) {
    if (isTraffic(metric)) {
      return metric.with(DETAIL, Metric.Trait.UNDIRECTED);
    }
    if (metric.name().startsWith("errors_") || metric.name().startsWith("bytes_")) {
      return metric.with(DETAIL);
    }
    return switch (metric.name()) {
      case "time" -> metric.with(IMPLIED);
      case "throughput" -> metric.with(LIMITED_BY_GENERATOR);
      case "latency_p50" -> metric.atPercentile(50);
      case "latency_p90" -> metric.atPercentile(90).with(DETAIL);
      case "latency_p99" -> metric.atPercentile(99);
      case "latency_p999" -> metric.atPercentile(99.9).with(DETAIL);
      case "latency_max" -> metric.atPercentile(100).with(DETAIL);
      case "size" -> metric.with(PARETO_SIZE);
      case "round_trip_time" -> metric.with(PARETO_TIME);
      case "latency_mean",
          "user_time",
          "system_time",
          "disk_read",
          "disk_written",
          "requests",
          "reconnects",
          "server_rss",
          "idle_peak_rss",
          "convert_time" ->
          metric.with(DETAIL);
      default -> metric;
    };
  }
}
