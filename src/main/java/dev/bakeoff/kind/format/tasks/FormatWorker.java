package dev.bakeoff.kind.format.tasks;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.api.Codec;
import dev.bakeoff.kind.format.binding.Binder;
import dev.bakeoff.kind.format.input.JsonInput;
import dev.bakeoff.kind.format.schema.Inference;
import dev.bakeoff.kind.format.tree.Messages;
import dev.bakeoff.kind.format.tree.Records;
import dev.bakeoff.mapping.CannotHold;
import dev.bakeoff.model.Status;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.worker.StopStudy;
import dev.bakeoff.worker.Task;
import dev.bakeoff.worker.WorkerLoop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JVM worker for formats. */
public final class FormatWorker {
  /** Requests about the same data share it, so that it is loaded only once. */
  private final Map<String, Dataset> datasets = new HashMap<>();

  private @Nullable CodecJob opened;

  private FormatWorker() {}

  public static void main(String[] arguments) throws Exception {
    new FormatWorker().loop().serveAndExit();
  }

  private WorkerLoop loop() {
    WorkerLoop loop = new WorkerLoop("raise --worker-heap");
    loop.on(FormatTasks.OPEN, this::open);
    loop.on(FormatTasks.VERIFY, () -> opened().verify());
    loop.on(FormatTasks.PARTS, () -> opened().parts());
    loop.on(FormatTasks.SAVE, () -> opened().save());
    loop.on(FormatTasks.RESTORE, () -> opened().restore());
    loop.offer(name -> opened().operations().named(name), () -> opened().hasHelpers());
    loop.on(FormatTasks.INSPECT, FormatWorker::inspect);
    loop.on(FormatTasks.LIST, FormatWorker::list);
    loop.on(
        FormatTasks.SCHEMAS,
        request -> job(request.contender()).writeSchemas(request.stem(), request.languages()));
    loop.on(FormatTasks.BATCH, this::batch);
    loop.on(FormatTasks.BIND, this::bind);
    loop.expect(CannotHold.class, Status.UNSUPPORTED);
    loop.expect(RoundTripCheck.Altered.class, Status.WRONG);
    return loop;
  }

  private FormatTasks.Opened open(CodecRequest request) throws Exception {
    opened = job(request);
    return opened.open();
  }

  private CodecJob opened() {
    return requireNonNull(opened, "no codec is open");
  }

  private CodecJob job(CodecRequest request) {
    return new CodecJob(request, dataset(request.data()));
  }

  private Dataset dataset(String file) {
    return datasets.computeIfAbsent(file, unused -> new Dataset(Path.of(file)));
  }

  private Task.Done batch(FormatTasks.BatchRequest request) {
    Path file = Path.of(request.batches());
    try {
      JsonInput.save(
          new Records(request.recordsKey())
              .inBatches(dataset(request.data()).tree(), request.size()),
          file);
    } catch (IOException e) {
      throw StopStudy.cannotUse(file, e);
    }
    return new Task.Done();
  }

  private Binder.Bound bind(FormatTasks.BindRequest request) {
    Messages messages =
        Messages.of(
            dataset(request.data()).tree(),
            request.eachRecord() ? new Records(request.recordsKey()) : null);
    Path folder = Path.of(request.folder());
    try {
      return new Binder(request.use(), Files.createDirectory(folder))
          .bind(
              messages,
              () -> Inference.of(messages.trees(), messages.path(), request.use().omitDefaults()));
    } catch (IOException e) {
      throw StopStudy.cannotUse(folder, e);
    }
  }

  private static FormatTasks.Inspected inspect(FormatTasks.InspectRequest request) {
    try {
      return Inspection.of(request);
    } catch (OutOfMemoryError e) {
      // The usual remedy would not help, since this worker's heap is not set by --worker-heap.
      throw new BadInput("the worker ran out of memory; compare on a sample of it");
    }
  }

  private static FormatTasks.Listed list(FormatTasks.ListRequest request) throws Exception {
    return new FormatTasks.Listed(
        JarCodecs.load(request.jars()).stream().map(Codec::name).toList());
  }
}
