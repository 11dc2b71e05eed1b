package dev.bakeoff.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one trial gave. A contender that is not OK may still have figures.
 *
 * @param reason for any status but OK: the cause on the first line, evidence on the others
 * @param details facts that are not metrics, such as an exit code
 */
public record Outcome(
    Status status,
    @Nullable String reason,
    Map<Metric, Double> values,
    List<Caveat> caveats,
    Map<String, String> details) {
  public static final String EXIT_CODE = "exit_code";
  public static final String HISTOGRAM = "histogram";

  /** The detail of a trial that ran in slices: how many it had. */
  public static final String SLICES = "slices";

  /** The detail of a pooled trial that says which shard, and so which machine, measured it. */
  public static final String SHARD = "shard";

  /** The detail of a trial that a larger limit added, after the results could be seen. */
  public static final String EXTENSION = "extension";

  /** The detail of a trial whose figures are from only some of its requests: how many it made. */
  public static final String ALL_REQUESTS = "all_requests";

  /** The detail of an imported mean that has no samples: its median, deviation, least and most. */
  public static final String SUMMARY = "summary";

  /** The detail that lists the metrics with too few samples behind them to be judged. */
  public static final String THIN = "thin";

  public boolean isThin(Metric metric) {
    return details.containsKey(THIN)
        && ("," + details.get(THIN) + ",").contains("," + metric.name() + ",");
  }

  public static Outcome measured(Map<Metric, Double> values) {
    return new Outcome(Status.OK, null, values, List.of(), Map.of());
  }

  public static Outcome failed(String reason) {
    return measured(Map.of()).rejected(Status.FAILED, reason);
  }

  public boolean ok() {
    return status == Status.OK;
  }

  public Outcome rejected(Status newStatus, String why) {
    return new Outcome(newStatus, why, values, caveats, details);
  }

  public Outcome withValues(Map<Metric, Double> more) {
    Map<Metric, Double> all = new LinkedHashMap<>(values);
    more.keySet().forEach(metric -> all.keySet().removeIf(old -> old.name().equals(metric.name())));
    all.putAll(more);
    return new Outcome(status, reason, all, caveats, details);
  }

  public Outcome withCaveat(Caveat caveat) {
    List<Caveat> all = new ArrayList<>(caveats);
    all.add(caveat);
    return new Outcome(status, reason, values, all, details);
  }

  public Outcome withDetail(String key, String value) {
    Map<String, String> all = new LinkedHashMap<>(details);
    all.put(key, value);
    return new Outcome(status, reason, values, caveats, all);
  }

  public boolean has(String metric) {
    for (Metric known : values.keySet()) {
      if (known.name().equals(metric)) {
        return true;
      }
    }
    return false;
  }
}
