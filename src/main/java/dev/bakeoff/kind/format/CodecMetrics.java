package dev.bakeoff.kind.format;

import static dev.bakeoff.model.Metric.Trait.DETAIL;
import static dev.bakeoff.model.Metric.Trait.PARETO_SIZE;
import static dev.bakeoff.model.Metric.Trait.PARETO_TIME;
import static java.util.Objects.requireNonNull;

import dev.bakeoff.io.Json;
import dev.bakeoff.kind.format.tasks.FormatTasks;
import dev.bakeoff.model.Metric;
import dev.bakeoff.worker.Slice;
import dev.bakeoff.worker.WorkerFailure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The metrics of formats. */
final class CodecMetrics {
  static final Metric SIZE = new Metric("size", "B", Metric.Better.LOWER, true).with(PARETO_SIZE);
  static final Metric ROUND_TRIP = Metric.seconds("round_trip_time").with(PARETO_TIME);
  static final Metric RATIO = new Metric("compression_ratio", "1", Metric.Better.HIGHER, true);
  static final Metric DECODE_PEAK = Metric.bytes("decode_peak_rss");
  static final Metric IDLE_PEAK = Metric.bytes("idle_peak_rss").with(DETAIL);
  private static final Metric ENCODE = Metric.seconds("encode_time");
  private static final Metric DECODE = Metric.seconds("decode_time");
  private static final Metric CONVERT = Metric.seconds("convert_time").with(DETAIL);
  private static final Metric PARSE = Metric.seconds("parse_time").with(DETAIL);
  private static final Metric ALLOCATED = Metric.bytes("allocated_bytes");
  static final List<String> NAMES =
      Stream.of(
              SIZE,
              ROUND_TRIP,
              ENCODE,
              DECODE,
              DECODE_PEAK,
              IDLE_PEAK,
              Metric.APPLICATION_TIME,
              CONVERT,
              Metric.WRITE_TIME,
              PARSE,
              ALLOCATED,
              RATIO)
          .map(Metric::name)
          .toList();

  /** Less than one cycle of any processor. */
  private static final double SHORTEST_SECONDS = 1e-10;

  private CodecMetrics() {}

  /**
   * A trial's figures, from the sum of each operation's slices.
   *
   * @param wanted the metrics that every contender must have, so that all can be compared
   */
  static Map<Metric, Double> of(Map<String, Slice> sums, List<String> wanted) throws WorkerFailure {
    Slice encoding = requireNonNull(sums.get(FormatTasks.ENCODING));
    Slice decoding = requireNonNull(sums.get(FormatTasks.DECODING));
    double encode = seconds(ENCODE, encoding);
    double decode = seconds(DECODE, decoding);
    Map<Metric, Double> values = new LinkedHashMap<>();
    values.put(ROUND_TRIP, encode + decode);
    Slice writing = sums.get(FormatTasks.WRITING);
    Slice parsing = sums.get(FormatTasks.PARSING);
    if (writing != null && parsing != null) {
      values.put(
          Metric.APPLICATION_TIME, seconds(Metric.WRITE_TIME, writing) + seconds(PARSE, parsing));
      values.put(Metric.WRITE_TIME, writing.secondsPerCall());
    } else if (wanted.contains(Metric.APPLICATION_TIME.name())) {
      // Without generated classes, the application holds the tree and pays for the whole trip.
      values.put(Metric.APPLICATION_TIME, encode + decode);
    }
    values.put(ENCODE, encode);
    values.put(DECODE, decode);
    Slice converting = sums.get(FormatTasks.CONVERTING);
    if (converting != null) {
      values.put(CONVERT, converting.secondsPerCall());
    }
    if (parsing != null) {
      values.put(PARSE, parsing.secondsPerCall());
    } else if (wanted.contains(PARSE.name())) {
      // The tree is all that such a library builds, so its application pays the whole of decoding.
      values.put(PARSE, decode);
    }
    double allocated = encoding.allocatedBytesPerCall() + decoding.allocatedBytesPerCall();
    if (!Double.isNaN(allocated)) {
      values.put(ALLOCATED, allocated);
    }
    return values;
  }

  private static double seconds(Metric metric, Slice sum) throws WorkerFailure {
    if (sum.secondsPerCall() < SHORTEST_SECONDS) {
      throw impossible(metric, sum.secondsPerCall(), "but all work takes time");
    }
    return sum.secondsPerCall();
  }

  /** A figure that cannot be true fails its contender, so that a worker's mistake never wins. */
  static WorkerFailure impossible(Metric metric, double value, String why) {
    return WorkerFailure.malformed(metric.name() + " is " + Json.line(value) + ", " + why);
  }
}
