package dev.bakeoff.model;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A time that is taken of each reply under load. A trial keeps a histogram of each, from which come
 * its mean, its highest and any percentile, as in {@code first_event_p99}.
 */
public enum Timing {
  /** From when the request was due until the reply's end. */
  LATENCY("latency", "Latency"),
  /** From when the request was due until the reply's first byte. */
  FIRST_BYTE("first_byte", "First byte"),
  /** From when the request was due until the first event of its stream. */
  FIRST_EVENT("first_event", "First event"),
  /** From one event of a stream to the next. */
  EVENT_GAP("event_gap", "Gap between events");

  /** The events of all streams together, for each second of load. */
  public static final Metric EVENTS_PER_SECOND =
      new Metric("events_per_second", "1/s", Metric.Better.HIGHER, false)
          .with(Metric.Trait.LIMITED_BY_GENERATOR);

  /** The 100th percentile is {@link #highest}, and must not be read as the 10.0th. */
  private static final Pattern NAME =
      Pattern.compile("([a-z_]+)_(mean|max|p(?!100+$)([1-9]\\d)(\\d*))");

  private final String prefix;
  private final String title;

  Timing(String prefix, String title) {
    this.prefix = prefix;
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** The timing that a metric of this name is a figure of. */
  public static Optional<Timing> of(String metric) {
    Matcher parts = NAME.matcher(metric);
    if (parts.matches()) {
      for (Timing timing : values()) {
        if (timing.prefix.equals(parts.group(1))) {
          return Optional.of(timing);
        }
      }
    }
    return Optional.empty();
  }

  /** Whether only a stream with events has the metric of this name. */
  public static boolean needsEvents(String metric) {
    return metric.equals(EVENTS_PER_SECOND.name())
        || of(metric).filter(timing -> timing == FIRST_EVENT || timing == EVENT_GAP).isPresent();
  }

  /** The metric of a name such as latency_mean, event_gap_max or first_event_p999, the 99.9th. */
  public static Optional<Metric> metric(String name) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches() || of(name).isEmpty()) {
      return Optional.empty();
    }
    Metric metric = Metric.seconds(name).with(Metric.Trait.LIMITED_BY_GENERATOR);
    return Optional.of(
        switch (parts.group(2)) {
          case "mean" -> metric.with(Metric.Trait.DETAIL);
          case "max" -> metric.atPercentile(100).with(Metric.Trait.DETAIL);
          default -> metric.atPercentile(Double.parseDouble(parts.group(3) + "." + parts.group(4)));
        });
  }

  /** The histograms of it that a trial has kept, which together are of all its requests. */
  public List<Latencies> in(Outcome trial) {
    return this == LATENCY
        ? trial.get(Fact.LATENCIES).stream().toList()
        : trial.all(Fact.TIMES).stream()
            .filter(times -> times.timing() == this)
            .map(StepTimes::nanos)
            .toList();
  }

  /** The same for the request of this name alone, in a mix or a scenario. */
  public List<Latencies> in(Outcome trial, String request) {
    List<RequestFigures> all = trial.all(Fact.BY_REQUEST);
    int step = all.stream().map(RequestFigures::name).toList().indexOf(request);
    return this == LATENCY && step >= 0
        ? List.of(all.get(step).latencies())
        : trial.all(Fact.TIMES).stream()
            .filter(times -> times.timing() == this && times.step() == step)
            .map(StepTimes::nanos)
            .toList();
  }

  /** Its metric with this ending: "mean", "max", or a percentile such as "p50". */
  public Metric figure(String ending) {
    return metric(prefix + "_" + ending).orElseThrow();
  }

  public Metric mean() {
    return figure("mean");
  }

  public Metric highest() {
    return figure("max");
  }
}
