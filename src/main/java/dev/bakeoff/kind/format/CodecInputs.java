package dev.bakeoff.kind.format;

import static java.util.stream.Collectors.groupingBy;

import dev.bakeoff.kind.format.binding.Binder;
import dev.bakeoff.kind.format.binding.SchemaUse;
import dev.bakeoff.kind.format.tasks.FormatTasks;
import dev.bakeoff.kind.format.tree.Layout;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.Options;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.worker.Task;
import dev.bakeoff.worker.TaskReply;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Makes each contender's {@link CodecInput}. Batches and bindings are made once, and shared. */
final class CodecInputs {
  private final RunContext context;
  private final Function<Path, Workers> workersIn;
  private final Map<BatchKey, CodecInput> batches = new HashMap<>();
  private final Map<BindKey, TaskReply<Binder.Bound>> bindings = new HashMap<>();

  private record BatchKey(Input input, int size) {}

  private record BindKey(CodecInput input, SchemaUse use, Path directory) {}

  CodecInputs(RunContext context, Function<Path, Workers> workersIn) {
    this.context = context;
    this.workersIn = workersIn;
  }

  /** A mistake in a schema is thrown, while data that does not fit one is a contender's refusal. */
  List<CodecInput> of(Input input, List<CodecSpec> codecs) {
    codecs.stream()
        .flatMap(codec -> bindKey(codec, split(input, codec)).stream())
        .distinct()
        .filter(key -> !bindings.containsKey(key))
        .collect(groupingBy(BindKey::directory, LinkedHashMap::new, Collectors.toList()))
        .forEach(this::bind);
    return codecs.stream().map(codec -> complete(codec, split(input, codec))).toList();
  }

  private CodecInput split(Input input, CodecSpec codec) {
    Options options = codec.options();
    Optional<Option<?>> splitting = FormatOptions.splitting(options);
    if (input.records() == 0 && (splitting.isPresent() || codec.layout() == Layout.TABLE)) {
      throw new BadInput(
          splitting.map(String::valueOf).orElse("--layout table")
              + " needs a list of records, or an object with exactly one, which "
              + input.name()
              + " is not");
    }
    Integer size = options.orNull(FormatOptions.BATCH);
    return size == null
        ? CodecInput.of(input, splitting.isPresent())
        : batches.computeIfAbsent(
            new BatchKey(input, size), key -> batch(key, workersIn.apply(codec.directory())));
  }

  private CodecInput batch(BatchKey key, Workers workers) {
    Path file = context.scratch("batches.json");
    FormatTasks.BatchRequest request =
        new FormatTasks.BatchRequest(
            key.input.data().toString(), key.input.recordsKey(), key.size, file.toString());
    TaskReply<Task.Done> reply =
        workers.client().ask(workers.forPreparing(), FormatTasks.BATCH, request);
    if (!reply.ok()) {
      throw new BadInput("--batch: " + reply.outcome().reason());
    }
    return CodecInput.inBatches(key.input, file, key.size);
  }

  private static Optional<BindKey> bindKey(CodecSpec codec, CodecInput input) {
    return codec
        .schemaUse()
        .filter(use -> codec.layout() != Layout.TABLE)
        .map(use -> new BindKey(input, use, codec.directory()));
  }

  /** One worker does them all, so that the data is loaded and the Java compiler started once. */
  private void bind(Path directory, List<BindKey> keys) {
    Workers workers = workersIn.apply(directory);
    List<FormatTasks.BindRequest> requests =
        keys.stream()
            .map(
                key ->
                    new FormatTasks.BindRequest(
                        key.use,
                        key.input.data().toString(),
                        key.input.messages() > 0,
                        key.input.recordsKey(),
                        context.scratch("schema").toString()))
            .toList();
    List<TaskReply<Binder.Bound>> replies =
        workers.client().askAll(workers.forPreparing(), FormatTasks.BIND, requests);
    for (int i = 0; i < keys.size(); i++) {
      Outcome outcome = replies.get(i).outcome();
      if (outcome.status() == Status.FAILED) {
        throw new BadInput(String.valueOf(outcome.reason()));
      }
      bindings.put(keys.get(i), replies.get(i));
    }
  }

  private CodecInput complete(CodecSpec codec, CodecInput input) {
    if (codec.layout() == Layout.TABLE && codec.schemaUse().isPresent()) {
      return input.refused(
          unsupported("the table layout needs an inferred schema, without generated code"));
    }
    if (codec.layout() == Layout.TABLE
        && input.batch() > 0
        && codec.platform() == CodecSpec.Platform.OWN_WORKER) {
      return input.refused(unsupported("the worker protocol has no tables of batches"));
    }
    return bindKey(codec, input)
        .map(bindings::get)
        .map(reply -> reply.ok() ? input.boundTo(reply.get()) : input.refused(reply.outcome()))
        .orElse(input);
  }

  private static Outcome unsupported(String reason) {
    return Outcome.measured(Map.of()).rejected(Status.UNSUPPORTED, reason);
  }
}
