package dev.bakeoff.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one trial gave. A contender that is not OK may still have figures.
 *
 * @param reason for any status but OK: the cause on the first line, evidence on the others
 * @param evidence the facts that are not metrics, such as an exit code
 */
public record Outcome(
    Status status,
    @Nullable String reason,
    Map<Metric, Double> values,
    List<Caveat> caveats,
    Evidence evidence) {
  public static Outcome measured(Map<Metric, Double> values) {
    return new Outcome(Status.OK, null, values, List.of(), Evidence.NONE);
  }

  public static Outcome failed(String reason) {
    return measured(Map.of()).rejected(Status.FAILED, reason);
  }

  public boolean ok() {
    return status == Status.OK;
  }

  public Outcome rejected(Status newStatus, String why) {
    return new Outcome(newStatus, why, values, caveats, evidence);
  }

  public Outcome withValues(Map<Metric, Double> more) {
    Map<Metric, Double> all = new LinkedHashMap<>(values);
    more.keySet().forEach(metric -> all.keySet().removeIf(old -> old.name().equals(metric.name())));
    all.putAll(more);
    return new Outcome(status, reason, all, caveats, evidence);
  }

  /** Notes what these metrics would have been if no other program had wanted the trial's CPU. */
  public Outcome ifUnqueued(Map<Metric, Double> unqueued) {
    Map<String, Double> byName = new LinkedHashMap<>();
    unqueued.forEach((metric, value) -> byName.put(metric.name(), value));
    return with(Fact.UNQUEUED, byName);
  }

  public Outcome withCaveat(Caveat caveat) {
    List<Caveat> all = new ArrayList<>(caveats);
    all.add(caveat);
    return new Outcome(status, reason, values, all, evidence);
  }

  public <T> Outcome with(Fact<T> fact, T value) {
    return new Outcome(status, reason, values, caveats, evidence.with(fact, value));
  }

  public Outcome without(Fact<?> fact) {
    return new Outcome(status, reason, values, caveats, evidence.without(fact));
  }

  public <T> Optional<T> get(Fact<T> fact) {
    return evidence.get(fact);
  }

  /** The items of a fact that is a list; none if the trial lacks the fact. */
  public <T> List<T> all(Fact<List<T>> fact) {
    return get(fact).orElse(List.of());
  }

  /** False also if the trial lacks the fact. */
  public boolean is(Fact<Boolean> fact) {
    return get(fact).orElse(false);
  }

  public boolean isThin(Metric metric) {
    return all(Fact.THIN_METRICS).contains(metric.name());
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
