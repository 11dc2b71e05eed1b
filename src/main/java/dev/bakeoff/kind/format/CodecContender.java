package dev.bakeoff.kind.format;

import static dev.bakeoff.model.Metric.Trait.DETAIL;
import static dev.bakeoff.model.Metric.Trait.PARETO_SIZE;
import static dev.bakeoff.model.Metric.Trait.PARETO_TIME;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.Turns;
import dev.bakeoff.kind.format.codec.Codecs;
import dev.bakeoff.kind.format.codec.Compressor;
import dev.bakeoff.kind.format.schema.Binding;
import dev.bakeoff.kind.format.tasks.CodecRequest;
import dev.bakeoff.kind.format.tasks.FormatTasks;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.plan.Options;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.worker.SlicePlan;
import dev.bakeoff.worker.SliceTotals;
import dev.bakeoff.worker.Task;
import dev.bakeoff.worker.TaskReply;
import dev.bakeoff.worker.WorkerClient;
import dev.bakeoff.worker.WorkerCommand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A codec on one input. Each trial is a fresh worker; the first few have two more for memory. */
final class CodecContender implements Contender {
  static final Metric SIZE = new Metric("size", "B", Metric.Better.LOWER, true).with(PARETO_SIZE);
  static final Metric ROUND_TRIP = Metric.seconds("round_trip_time").with(PARETO_TIME);
  private static final Metric ENCODE = Metric.seconds("encode_time");
  private static final Metric DECODE = Metric.seconds("decode_time");
  private static final Metric CONVERT = Metric.seconds("convert_time").with(DETAIL);
  private static final Metric PARSE = Metric.seconds("parse_time");
  private static final Metric RATIO =
      new Metric("compression_ratio", "1", Metric.Better.HIGHER, true);
  private static final Metric ALLOCATED = Metric.bytes("allocated_bytes");
  private static final Metric DECODE_PEAK = Metric.bytes("decode_peak_rss");
  private static final Metric IDLE_PEAK = Metric.bytes("idle_peak_rss").with(DETAIL);
  static final List<String> METRICS =
      Stream.of(
              SIZE,
              ROUND_TRIP,
              ENCODE,
              DECODE,
              DECODE_PEAK,
              IDLE_PEAK,
              CONVERT,
              PARSE,
              ALLOCATED,
              RATIO)
          .map(Metric::name)
          .toList();

  /** Peak memory hardly varies, so later rounds would only spend time on it. */
  private static final int MEMORY_ROUNDS = 3;

  private static final double SLICE_SECONDS = 0.008;

  private final CodecSpec spec;
  private final CodecInput given;
  private final Input input;
  private final Workers workers;
  private final Path encoded;
  private final String primary;
  private Outcome verified;
  private boolean saved;
  private Optional<CodecSlices.Needs> needs = Optional.empty();

  CodecContender(CodecSpec spec, CodecInput given, Workers workers, Path encoded, String primary) {
    this.primary = primary;
    this.spec = spec;
    this.given = given;
    this.input = given.input();
    this.workers = workers;
    this.encoded = encoded;
    verified =
        given.inUsersTerms(
            requireNonNullElse(given.refusal(), Outcome.failed("it was never verified")));
  }

  CodecSpec spec() {
    return spec;
  }

  CodecInput given() {
    return given;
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
    verified = given.inUsersTerms(checked(reply, () -> sizes(reply.get())));
    saved = Files.exists(encoded);
    if (verified.ok()) {
      double asJvm = input.heap().workerBytes();
      needs =
          Optional.of(
              new CodecSlices.Needs(
                  spec.name(),
                  Boolean.TRUE.equals(reply.get().slices()),
                  reply.get().operationSeconds() instanceof Number seconds
                      ? seconds.doubleValue()
                      : 0,
                  spec.onTheJvm()
                      ? asJvm
                      : reply.outcome().values().getOrDefault(Metric.PEAK_RSS, asJvm)));
    }
  }

  private Map<Metric, Double> sizes(FormatTasks.Verified reply) {
    Map<Metric, Double> values = new LinkedHashMap<>();
    double size =
        CodecMetrics.size(SIZE, reply.size(), encoded, (long) Integer.BYTES * given.messages());
    values.put(SIZE, size);
    if (FormatOptions.isRaw(spec.options())) {
      values.put(RATIO, input.data().toFile().length() / size);
    }
    return values;
  }

  /** What bears on running it in slices; empty if it will not be timed. */
  Optional<CodecSlices.Needs> needs() {
    return needs;
  }

  CodecRequest request() {
    return request(given);
  }

  CodecRequest request(CodecInput on) {
    Options options = spec.options();
    Binding binding = on.bound() == null ? null : on.bound().binding();
    return new CodecRequest(
        spec.nameInWorker(),
        binding == null ? on.data().toString() : binding.data(),
        encoded.toString(),
        on.messages() > 0,
        binding == null ? on.recordsKey() : null,
        spec.layout(),
        spec.compressor().map(choice -> choice.algorithm().name()).orElse(null),
        spec.compressor().map(Compressor.Choice::level).orElse(null),
        FormatOptions.warmupSeconds(options),
        FormatOptions.measureSeconds(options),
        FormatOptions.wantsSlices(options),
        FormatOptions.warmsUntilQuiet(options),
        options.get(FormatOptions.OMIT_DEFAULTS),
        options.all(FormatOptions.CODEC_JAR).stream()
            .map(jar -> workers.directory().resolve(jar).toAbsolutePath().toString())
            .toList(),
        binding,
        FormatOptions.isRaw(options));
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
    WorkerCommand worker = workers.forCodec(spec, input.heap().forTiming()).inRound(round);
    TaskReply<FormatTasks.Times> timed =
        turns.areSliced()
            ? timeInSlices(worker, round, turns)
            : workers.client().ask(worker, FormatTasks.TIME, request());
    Outcome outcome =
        given.inUsersTerms(checked(timed, () -> times(timed))).withValues(verified.values());
    if (measuresMemory(round)) {
      outcome = withPeakMemory(outcome, FormatTasks.DECODE, DECODE_PEAK);
      outcome = withPeakMemory(outcome, FormatTasks.IDLE, IDLE_PEAK);
    }
    return outcome;
  }

  private boolean measuresMemory(int round) {
    return round <= (spec.options().get(FormatOptions.QUICK) ? 1 : MEMORY_ROUNDS)
        || primary.equals(DECODE_PEAK.name())
        || primary.equals(IDLE_PEAK.name());
  }

  private TaskReply<FormatTasks.Times> timeInSlices(WorkerCommand worker, int round, Turns turns) {
    // A user's codec may start threads, which one CPU would slow down. A JVM's own would hide them.
    boolean builtIn =
        spec.codec().equals(CodecSpec.NO_CODEC) || Codecs.named(spec.codec()).isPresent();
    boolean pinned = workers.client().canPin() && (!spec.onTheJvm() || builtIn);
    SlicePlan plan =
        new SlicePlan(
            List.of(FormatTasks.ENCODING, FormatTasks.DECODING),
            List.of(FormatTasks.CONVERTING, FormatTasks.PARSING),
            FormatOptions.measureSeconds(spec.options()),
            SLICE_SECONDS,
            pinned ? OptionalInt.of(round) : OptionalInt.empty());
    return workers
        .client()
        .askInSlices(worker, FormatTasks.SLICES, request(), plan, turns, CodecContender::meansOf);
  }

  private static FormatTasks.Times meansOf(Map<String, SliceTotals> totals) {
    SliceTotals encoding = requireNonNull(totals.get(FormatTasks.ENCODING));
    SliceTotals decoding = requireNonNull(totals.get(FormatTasks.DECODING));
    SliceTotals converting = totals.get(FormatTasks.CONVERTING);
    SliceTotals parsing = totals.get(FormatTasks.PARSING);
    Double encodingBytes = encoding.allocatedBytesEach();
    Double decodingBytes = decoding.allocatedBytesEach();
    return new FormatTasks.Times(
        encoding.secondsEach(),
        decoding.secondsEach(),
        converting == null ? null : converting.secondsEach(),
        parsing == null ? null : parsing.secondsEach(),
        encodingBytes == null || decodingBytes == null ? null : encodingBytes + decodingBytes);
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

  private Map<Metric, Double> times(TaskReply<FormatTasks.Times> reply) {
    FormatTasks.Times times = reply.get();
    double encode = CodecMetrics.seconds(ENCODE, times.encodeTime(), reply.outcome());
    double decode = CodecMetrics.seconds(DECODE, times.decodeTime(), reply.outcome());
    Map<Metric, Double> values = new LinkedHashMap<>();
    values.put(ROUND_TRIP, encode + decode);
    values.put(ENCODE, encode);
    values.put(DECODE, decode);
    if (times.convertTime() != null) {
      values.put(CONVERT, CodecMetrics.amount(CONVERT, times.convertTime()));
    }
    if (times.parseTime() != null) {
      values.put(PARSE, CodecMetrics.amount(PARSE, times.parseTime()));
    } else if (primary.equals(PARSE.name())) {
      // The tree is all that such a library builds, so its application pays the whole of decoding.
      values.put(PARSE, decode);
    }
    if (times.allocatedBytes() != null) {
      values.put(ALLOCATED, CodecMetrics.amount(ALLOCATED, times.allocatedBytes()));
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
