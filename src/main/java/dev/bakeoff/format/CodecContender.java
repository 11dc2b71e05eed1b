package dev.bakeoff.format;

import static dev.bakeoff.model.Metric.Trait.DETAIL;
import static dev.bakeoff.model.Metric.Trait.PARETO_SIZE;
import static dev.bakeoff.model.Metric.Trait.PARETO_TIME;

import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.Turns;
import dev.bakeoff.format.codec.Compressor;
import dev.bakeoff.format.tasks.CodecRequest;
import dev.bakeoff.format.tasks.FormatTasks;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.plan.Options;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.worker.Task;
import dev.bakeoff.worker.TaskReply;
import dev.bakeoff.worker.WorkerClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A codec on one input. Each trial is a fresh worker, and two more for the memory figures. */
final class CodecContender implements Contender {
  static final Metric SIZE = new Metric("size", "B", Metric.Better.LOWER, true).with(PARETO_SIZE);
  static final Metric ROUND_TRIP = Metric.seconds("round_trip_time").with(PARETO_TIME);
  private static final Metric ENCODE = Metric.seconds("encode_time");
  private static final Metric DECODE = Metric.seconds("decode_time");
  private static final Metric CONVERT = Metric.seconds("convert_time").with(DETAIL);
  private static final Metric ALLOCATED = Metric.bytes("allocated_bytes");
  private static final Metric DECODE_PEAK = Metric.bytes("decode_peak_rss");
  private static final Metric IDLE_PEAK = Metric.bytes("idle_peak_rss").with(DETAIL);
  static final List<String> METRICS =
      Stream.of(SIZE, ROUND_TRIP, ENCODE, DECODE, DECODE_PEAK, IDLE_PEAK, CONVERT, ALLOCATED)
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

  /** Takes the result of the round-trip check, which comes before any trial. */
  void accept(TaskReply<FormatTasks.Verified> reply) {
    long prefixes =
        spec.options().get(FormatOptions.EACH_RECORD) ? (long) Integer.BYTES * input.records() : 0;
    verified =
        checked(
            reply, () -> Map.of(SIZE, Figures.size(SIZE, reply.get().size(), encoded, prefixes)));
    saved = Files.exists(encoded);
  }

  CodecRequest request() {
    Options options = spec.options();
    return new CodecRequest(
        spec.codec().replaceFirst("^" + CodecSpec.PYTHON, ""),
        input.data().toString(),
        encoded.toString(),
        options.get(FormatOptions.EACH_RECORD),
        input.recordsKey(),
        spec.layout(),
        spec.compressor().map(choice -> choice.algorithm().name()).orElse(null),
        spec.compressor().map(Compressor.Choice::level).orElse(null),
        FormatOptions.warmupSeconds(options),
        FormatOptions.measureSeconds(options),
        options.get(FormatOptions.OMIT_DEFAULTS),
        options.all(FormatOptions.CODEC_JAR).stream()
            .map(jar -> workers.directory().resolve(jar).toAbsolutePath().toString())
            .toList());
  }

  /** Has a fresh worker do one task with this codec. */
  <R extends Record> TaskReply<R> ask(Task<CodecRequest, R> task, List<String> jvmFlags) {
    return workers.client().ask(workers.forCodec(spec, jvmFlags), task, request());
  }

  @Override
  public Outcome measure(int round, Turns turns) {
    if (!verified.ok() || spec.options().get(FormatOptions.SIZES_ONLY)) {
      return verified;
    }
    if (saved) {
      WorkerClient.requireScratch(encoded);
    }
    TaskReply<FormatTasks.Times> timed = ask(FormatTasks.TIME, input.heap().forTiming());
    Outcome outcome = checked(timed, () -> times(timed)).withValues(verified.values());
    if (round == 1 || !spec.options().get(FormatOptions.QUICK)) {
      outcome = withPeakMemory(outcome, FormatTasks.DECODE, DECODE_PEAK);
      outcome = withPeakMemory(outcome, FormatTasks.IDLE, IDLE_PEAK);
    }
    return outcome;
  }

  /** Adds the peak memory of a worker that does this task, unless the trial has failed already. */
  private Outcome withPeakMemory(Outcome trial, Task<CodecRequest, Task.Done> task, Metric peak) {
    if (!trial.ok()) {
      return trial;
    }
    Outcome worker = ask(task, input.heap().forMemory()).outcome();
    if (!worker.ok()) {
      return trial.rejected(Status.FAILED, "while measuring memory: " + worker.reason());
    }
    // The portable launcher does not measure memory.
    Double bytes = worker.values().get(Metric.PEAK_RSS);
    return bytes == null ? trial : trial.withValues(Map.of(peak, bytes));
  }

  private static Map<Metric, Double> times(TaskReply<FormatTasks.Times> reply) {
    FormatTasks.Times times = reply.get();
    double encode = Figures.seconds(ENCODE, times.encodeTime(), reply.outcome());
    double decode = Figures.seconds(DECODE, times.decodeTime(), reply.outcome());
    Map<Metric, Double> values = new LinkedHashMap<>();
    values.put(ROUND_TRIP, encode + decode);
    values.put(ENCODE, encode);
    values.put(DECODE, decode);
    if (times.convertTime() != null) {
      values.put(CONVERT, Figures.amount(CONVERT, times.convertTime()));
    }
    if (times.allocatedBytes() != null) {
      values.put(ALLOCATED, Figures.amount(ALLOCATED, times.allocatedBytes()));
    }
    return values;
  }

  /** The reply's figures, or a failure if the worker failed or a figure cannot be true. */
  private static Outcome checked(TaskReply<?> reply, Supplier<Map<Metric, Double>> figures) {
    try {
      return reply.ok() ? Outcome.measured(figures.get()) : reply.outcome();
    } catch (BadInput e) {
      return TaskReply.malformed(e);
    }
  }
}
