package dev.bakeoff.kind.format;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.Turns;
import dev.bakeoff.kind.format.codec.Compressor;
import dev.bakeoff.kind.format.schema.Binding;
import dev.bakeoff.kind.format.tasks.CodecRequest;
import dev.bakeoff.kind.format.tasks.FormatTasks;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.plan.Options;
import dev.bakeoff.worker.ProfiledCalls;
import dev.bakeoff.worker.Task;
import dev.bakeoff.worker.TaskReply;
import dev.bakeoff.worker.Worker;
import dev.bakeoff.worker.WorkerClient;
import dev.bakeoff.worker.WorkerCommand;
import dev.bakeoff.worker.WorkerFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** A codec on one input. Each trial is a fresh worker; the first few have one more for memory. */
final class CodecContender implements Contender {
  /** Peak memory hardly varies, so later rounds would only spend time on it. */
  private static final int MEMORY_ROUNDS = 3;

  private final CodecSpec spec;
  private final CodecInput given;
  private final Input input;
  private final Workers workers;
  private final Path encoded;
  private final List<String> wanted;
  private Outcome verified;
  private boolean saved;
  private Optional<CodecSlices.Needs> needs = Optional.empty();

  CodecContender(
      CodecSpec spec, CodecInput given, Workers workers, Path encoded, List<String> wanted) {
    this.wanted = wanted;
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

  /** The check of its round trip, which comes before any trial. */
  CodecCheck check() {
    return new CodecCheck(request(), given.messages(), FormatOptions.wantsSlices(spec.options()));
  }

  /** Runs the check in a worker of its own. */
  TaskReply<CodecCheck.Findings> checkAlone() {
    return workers.client().run(workers.forCodec(spec, List.of()), check(), CodecCheck::run);
  }

  /** Takes the result of the check. */
  void accept(TaskReply<CodecCheck.Findings> reply) {
    if (!reply.ok()) {
      verified = given.inUsersTerms(reply.outcome());
      return;
    }
    CodecCheck.Findings found = reply.get();
    Map<Metric, Double> values = new LinkedHashMap<>(Map.of(CodecMetrics.SIZE, found.size()));
    if (FormatOptions.isRaw(spec.options())) {
      values.put(CodecMetrics.RATIO, input.data().toFile().length() / found.size());
    }
    if (input.records() > 0) {
      values.put(Metric.RECORDS, (double) input.records());
    }
    verified = Outcome.measured(values);
    saved = Files.exists(encoded);
    double asJvm = input.heap().workerBytes();
    needs =
        Optional.of(
            new CodecSlices.Needs(
                spec.name(),
                found.operationSeconds(),
                spec.onTheJvm() ? asJvm : found.peakBytes().orElse(asJvm)));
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
        options.get(FormatOptions.OMIT_DEFAULTS),
        options.all(FormatOptions.CODEC_JAR).stream()
            .map(jar -> workers.directory().resolve(jar).toAbsolutePath().toString())
            .toList(),
        binding,
        FormatOptions.isRaw(options));
  }

  @Override
  public Outcome measure(int round, Turns turns) {
    if (!verified.ok() || spec.options().get(FormatOptions.SIZES_ONLY)) {
      return verified;
    }
    if (saved) {
      WorkerClient.requireScratch(encoded);
    }
    WorkerCommand command = workers.forCodec(spec, input.heap().forTiming()).inRound(round);
    CodecTrial trial = new CodecTrial(spec.options(), wanted, round, turns);
    if (turns.isProfiled()) {
      return profile(command, trial);
    }
    TaskReply<Outcome> timed = workers.client().run(command, request(), trial::run);
    Outcome outcome =
        given
            .inUsersTerms(timed.ok() ? timed.get() : timed.outcome())
            .withValues(verified.values());
    return outcome.ok() && saved && measuresMemory(round) ? withPeakMemory(outcome) : outcome;
  }

  private Outcome profile(WorkerCommand command, CodecTrial trial) {
    WorkerClient client = workers.client();
    try {
      return ProfiledCalls.profile(
          client.context(),
          trial.round(),
          command,
          (each, calls) -> {
            TaskReply<?> reply =
                client.run(each, request(), (worker, open) -> trial.profile(worker, open, calls));
            if (!reply.ok()) {
              throw new WorkerFailure(String.valueOf(reply.outcome().reason()));
            }
          });
    } catch (WorkerFailure e) {
      return given.inUsersTerms(e.outcome());
    }
  }

  private boolean measuresMemory(int round) {
    return round <= (spec.options().get(FormatOptions.QUICK) ? 1 : MEMORY_ROUNDS)
        || wanted.contains(CodecMetrics.DECODE_PEAK.name())
        || wanted.contains(CodecMetrics.IDLE_PEAK.name());
  }

  private Outcome withPeakMemory(Outcome trial) {
    WorkerCommand command = workers.forCodec(spec, input.heap().forMemory());
    TaskReply<Map<Metric, Double>> peaks =
        workers.client().run(command, request(), CodecContender::peaks);
    return peaks.ok()
        ? trial.withValues(peaks.get())
        : trial.rejected(Status.FAILED, "while measuring memory: " + peaks.outcome().reason());
  }

  /** The peak memory of a worker that has set the codec up, and then has decoded once. */
  private static Map<Metric, Double> peaks(Worker worker, CodecRequest request)
      throws WorkerFailure {
    worker.ask(FormatTasks.OPEN, request);
    worker.noteSetUp();
    OptionalDouble idle = worker.peakBytes();
    Map<Metric, Double> peaks = new LinkedHashMap<>();
    // If other programs did the decoding, the worker's own memory would be far too little.
    if (worker.askIfKnown(FormatTasks.RESTORE, Task.Done.class, null).isPresent()
        && !worker.hasRunChildren()) {
      worker.peakBytes().ifPresent(bytes -> peaks.put(CodecMetrics.DECODE_PEAK, bytes));
      idle.ifPresent(bytes -> peaks.put(CodecMetrics.IDLE_PEAK, bytes));
    }
    return peaks;
  }
}
