package dev.bakeoff.worker;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.text.Amounts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The metrics of a timed call: of a function, or of a benchmark in a suite. */
public final class CallMetrics {
  public static final Metric CALL_TIME = Metric.seconds("call_time").with(Metric.Trait.IMPLIED);
  public static final Metric PEAK_RSS = Metric.bytes(Metric.PEAK_RSS.name());
  public static final Metric ALLOCATED = Metric.bytes("allocated_bytes");
  public static final List<String> NAMES =
      List.of(CALL_TIME.name(), Metric.CPU_TIME.name(), PEAK_RSS.name(), ALLOCATED.name());

  /** No call that does real work differs from an empty one by less than this. */
  private static final double LEAST_WORK_SECONDS = 1e-9;

  private CallMetrics() {}

  /** A figure that is NaN, or a peak of 0, is not known and is left out. */
  public static Outcome of(
      double callSeconds, double cpuSeconds, double allocatedBytes, long peakBytes) {
    Map<Metric, Double> values = new LinkedHashMap<>(Map.of(CALL_TIME, callSeconds));
    if (!Double.isNaN(cpuSeconds)) {
      values.put(Metric.CPU_TIME, cpuSeconds);
    }
    if (peakBytes > 0) {
      values.put(PEAK_RSS, (double) peakBytes);
    }
    if (!Double.isNaN(allocatedBytes)) {
      // A few bytes are Bakeoff's own, and spread over many calls they must not look like some.
      values.put(ALLOCATED, Math.rint(allocatedBytes));
    }
    return Outcome.measured(values);
  }

  /** Warns if a call takes hardly longer than {@code overhead}, the time of an empty one. */
  public static Outcome judged(Outcome outcome, double overhead) {
    double seconds = requireNonNull(outcome.values().get(CALL_TIME));
    return seconds >= overhead + Math.max(overhead, LEAST_WORK_SECONDS)
        ? outcome
        : outcome.withCaveat(
            CaveatCode.NEAR_EMPTY_LOOP.general(
                "A call takes "
                    + Amounts.format(seconds, "s")
                    + ", about as long as one that does nothing, so its work may have been"
                    + " optimised away. Keep its inputs in variables and end with its result, or"
                    + " give it more work."));
  }
}
