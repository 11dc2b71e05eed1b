package dev.bakeoff.kind.load;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.kind.load.counts.Counts;
import dev.bakeoff.kind.load.counts.ReplyTimes;
import dev.bakeoff.model.EventCount;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Latencies;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.StepTimes;
import dev.bakeoff.model.Timing;
import dev.bakeoff.stats.Percentiles;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** The figures of what comes before a reply's end: its first byte, and the events of a stream. */
final class StreamMetrics {
  private static final List<Timing> TIMINGS =
      List.of(Timing.FIRST_EVENT, Timing.EVENT_GAP, Timing.FIRST_BYTE);
  private static final Set<String> IN_NARROW_TABLES = Set.of("first_event_p99", "event_gap_p50");

  /** The times that every trial has, as far as its replies have them. */
  static final List<Metric> USUAL =
      TIMINGS.stream()
          .flatMap(
              timing -> Stream.of("mean", "p50", "p90", "p99", "p999", "max").map(timing::figure))
          .map(
              each ->
                  IN_NARROW_TABLES.contains(each.name()) ? each : each.with(Metric.Trait.DETAIL))
          .toList();

  private final Counts counts;
  private final Map<Timing, Histogram> histograms = new EnumMap<>(Timing.class);

  StreamMetrics(Counts counts) {
    this.counts = counts;
    TIMINGS.forEach(timing -> histograms.put(timing, counts.pooled(timing)));
    histograms.put(Timing.LATENCY, counts.latency);
  }

  /** Whether a metric of this name needs a protocol whose replies may be streams. */
  static boolean includes(String name) {
    return name.equals(Timing.EVENTS_PER_SECOND.name())
        || Timing.of(name).filter(TIMINGS::contains).isPresent();
  }

  /** The trial with the histograms and the events of each measured step, for its journal. */
  static Outcome withEvidence(Outcome trial, List<ReplyTimes> steps) {
    List<StepTimes> times = new ArrayList<>();
    List<EventCount> events = new ArrayList<>();
    for (int step = 0; step < steps.size(); step++) {
      for (Timing timing : TIMINGS) {
        Histogram nanos = steps.get(step).histogram(timing);
        if (nanos.getTotalCount() > 0) {
          times.add(new StepTimes(step, timing, Latencies.of(nanos)));
        }
      }
      events.add(steps.get(step).events(step));
    }
    events.removeIf(count -> count.streams() == 0);
    Outcome timed = times.isEmpty() ? trial : trial.with(Fact.TIMES, List.copyOf(times));
    return events.isEmpty() ? timed : timed.with(Fact.EVENTS, List.copyOf(events));
  }

  /** How many times are behind a figure; none if it is no figure of a {@link Timing}. */
  long samples(Metric metric) {
    return Timing.of(metric.name()).map(histograms::get).map(Histogram::getTotalCount).orElse(0L);
  }

  /** NaN if no reply had such a time. */
  double seconds(Metric metric) {
    Timing timing = Timing.of(metric.name()).orElseThrow();
    // A histogram rounds, and a reply's first byte must not seem to come after its end.
    double most =
        metric.equals(Timing.FIRST_BYTE.mean()) ? counts.meanSeconds() : counts.slowest / 1e9;
    return samples(metric) == 0
        ? Double.NaN
        : Percentiles.seconds(metric, requireNonNull(histograms.get(timing)), most);
  }

  /** It follows from the throughput, so that a slow reply or a slice weighs on both alike. */
  double eventsPerSecond(double throughput) {
    return throughput * (double) counts.events().events() / (double) Math.max(1, counts.right);
  }

  Map<Metric, Double> values(double throughput) {
    Map<Metric, Double> values = new LinkedHashMap<>();
    if (counts.events().streams() > 0) {
      values.put(Timing.EVENTS_PER_SECOND, eventsPerSecond(throughput));
    }
    USUAL.stream()
        .filter(each -> samples(each) > 0)
        .forEach(each -> values.put(each, seconds(each)));
    return values;
  }
}
