package dev.bakeoff.format;

import static dev.bakeoff.model.Metric.Trait.DETAIL;
import static dev.bakeoff.model.Metric.Trait.PARETO_SIZE;
import static dev.bakeoff.model.Metric.Trait.PARETO_TIME;

import dev.bakeoff.engine.Contender;
import dev.bakeoff.format.codec.Compressor;
import dev.bakeoff.io.Json;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.plan.Options;
import dev.bakeoff.text.BadInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A codec on one input. Each trial is a fresh worker, and two more for the memory figures. */
final class CodecContender implements Contender {
  static final Metric SIZE = new Metric("size", "B", Metric.Better.LOWER, true).with(PARETO_SIZE);
  static final Metric ROUND_TRIP = Metric.seconds("round_trip_time").with(PARETO_TIME);
  private static final Metric ENCODE = Metric.seconds("encode_time");
  private static final Metric DECODE = Metric.seconds("decode_time");
  private static final List<Metric> OPTIONAL =
      List.of(Metric.seconds("convert_time").with(DETAIL), Metric.bytes("allocated_bytes"));
  private static final Metric DECODE_PEAK = Metric.bytes("decode_peak_rss");
  private static final Metric IDLE_PEAK = Metric.bytes("idle_peak_rss").with(DETAIL);
  static final List<String> METRICS =
      Stream.concat(
              Stream.of(SIZE, ROUND_TRIP, ENCODE, DECODE, DECODE_PEAK, IDLE_PEAK),
              OPTIONAL.stream())
          .map(Metric::name)
          .toList();

  private final CodecSpec spec;
  private final Input input;
  private final Workers workers;
  private final Path encoded;
  private Outcome verified = Outcome.failed("it was never verified");
  private boolean saved;

  CodecContender(CodecSpec spec, Input input, Workers workers, Path encoded) {
    this.spec = spec;
    this.input = input;
    this.workers = workers;
    this.encoded = encoded;
  }

  CodecSpec spec() {
    return spec;
  }

  Workers workers() {
    return workers;
  }

  Path encoded() {
    return encoded;
  }

  /** The size, or why there is none. */
  Outcome verified() {
    return verified;
  }

  void accept(Workers.Reply verification) {
    long prefixes =
        spec.options().get(FormatOptions.EACH_RECORD) ? (long) Integer.BYTES * input.records() : 0;
    verified = figures(verification, reply -> Map.of(SIZE, reply.size(SIZE, encoded, prefixes)));
    saved = Files.exists(encoded);
  }

  Map<String, @Nullable Object> request(String task) {
    Options options = spec.options();
    return Json.object(
        "task",
        task,
        "codec",
        spec.codec().replaceFirst("^" + CodecSpec.PYTHON, ""),
        "data",
        input.data(),
        "encoded",
        encoded,
        "each_record",
        options.get(FormatOptions.EACH_RECORD),
        "records_key",
        input.recordsKey(),
        "layout",
        spec.layout(),
        "compress",
        spec.compressor().map(choice -> choice.algorithm().name()).orElse(null),
        "level",
        spec.compressor().map(Compressor.Choice::level).orElse(null),
        "warmup_seconds",
        FormatOptions.warmupSeconds(options),
        "measure_seconds",
        FormatOptions.measureSeconds(options),
        "omit_defaults",
        options.get(FormatOptions.OMIT_DEFAULTS),
        "jars",
        options.all(FormatOptions.CODEC_JAR).stream()
            .map(jar -> workers.directory().resolve(jar).toAbsolutePath())
            .toList());
  }

  Workers.Reply ask(String task, List<String> jvmFlags) {
    return workers.ask(
        workers.command(spec, jvmFlags),
        request(task),
        spec.options().orNull(FormatOptions.TIMEOUT));
  }

  @Override
  public Outcome measure(int round) {
    if (!verified.ok() || spec.options().get(FormatOptions.SIZES_ONLY)) {
      return verified;
    }
    if (saved && !Files.exists(encoded)) {
      throw Workers.deleted(encoded);
    }
    Outcome timed = figures(ask("time", input.heap().forTiming()), CodecContender::times);
    Outcome outcome = timed.withValues(verified.values());
    for (Metric peak : List.of(DECODE_PEAK, IDLE_PEAK)) {
      if (outcome.ok() && (round == 1 || !spec.options().get(FormatOptions.QUICK))) {
        Outcome run =
            ask(peak.equals(IDLE_PEAK) ? "idle" : "decode", input.heap().forMemory()).outcome();
        Double bytes = run.values().get(Metric.PEAK_RSS);
        outcome =
            !run.ok()
                ? outcome.rejected(Status.FAILED, "while measuring memory: " + run.reason())
                : bytes == null ? outcome : outcome.withValues(Map.of(peak, bytes));
      }
    }
    return outcome;
  }

  private static Map<Metric, Double> times(Figures reply) {
    double encode = reply.seconds(ENCODE);
    double decode = reply.seconds(DECODE);
    Map<Metric, Double> values = new LinkedHashMap<>();
    values.put(ROUND_TRIP, encode + decode);
    values.put(ENCODE, encode);
    values.put(DECODE, decode);
    OPTIONAL.stream()
        .filter(reply::has)
        .forEach(metric -> values.put(metric, reply.amount(metric)));
    return values;
  }

  private static Outcome figures(Workers.Reply reply, Function<Figures, Map<Metric, Double>> read) {
    try {
      return reply.outcome().ok()
          ? Outcome.measured(read.apply(new Figures(reply)))
          : reply.outcome();
    } catch (BadInput e) {
      return Outcome.failed("the worker's reply is malformed: " + e.getMessage());
    }
  }
}
