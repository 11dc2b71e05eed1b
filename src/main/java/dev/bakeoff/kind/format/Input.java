package dev.bakeoff.kind.format;

import dev.bakeoff.io.FileChecks;
import dev.bakeoff.kind.format.input.Reading;
import dev.bakeoff.kind.format.tasks.FormatTasks;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.plan.Options;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.worker.TaskReply;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A user's file, read and checked by a worker.
 *
 * @param file where it can be read again: a copy, if it came from a pipe
 * @param data the same data as plain JSON; the file itself if it is taken raw
 * @param records how many records it has; 0 if it is not a list of them
 */
record Input(
    String name,
    Path file,
    Path data,
    Heap heap,
    int records,
    @Nullable String recordsKey,
    List<Caveat> caveats) {
  static final String STDIN = "-";

  /** {@code pipeCopies} remembers, by name, what can be read only once. */
  static Input read(
      String name,
      String label,
      Options options,
      Workers workers,
      Map<String, Path> pipeCopies,
      RunContext context) {
    Reading reading = FormatOptions.reading(options);
    Heap given = options.orNull(FormatOptions.WORKER_HEAP);
    String shown = name.equals(STDIN) ? "standard input" : label;
    try {
      Path file = locate(name, shown, workers.directory(), pipeCopies, context);
      if (FormatOptions.isRaw(options)) {
        return raw(shown, file, given);
      }
      Path data = context.scratch("data.json");
      FormatTasks.Inspected found =
          inspect(
              workers,
              new FormatTasks.InspectRequest(
                  shown, file.toAbsolutePath().toString(), reading, data.toString()),
              Files.size(file));
      return new Input(
          shown,
          file,
          data,
          given != null ? given : Heap.scaledTo(found.heapBytes(), Files.size(data)),
          found.records(),
          found.recordsKey(),
          found.caveats());
    } catch (IOException e) {
      throw BadInput.cannot("read " + shown, e);
    }
  }

  private static Input raw(String name, Path file, @Nullable Heap given) throws IOException {
    long bytes = Files.size(file);
    if (bytes == 0) {
      throw new BadInput(name + " is empty");
    }
    return new Input(
        name,
        file,
        file.toAbsolutePath(),
        given != null ? given : Heap.scaledTo(0, bytes),
        0,
        null,
        List.of());
  }

  private static FormatTasks.Inspected inspect(
      Workers workers, FormatTasks.InspectRequest request, long fileBytes) {
    // Starting with a heap of eight times the file saves growing it again and again.
    long initialMebibytes = Math.max(64, Math.min(1024, (8 * fileBytes) >> 20));
    List<String> flags =
        List.of("-XX:+UseSerialGC", "-XX:MaxRAMPercentage=70", "-Xms" + initialMebibytes + "m");
    TaskReply<FormatTasks.Inspected> reply =
        workers.client().ask(workers.jvm(flags, null), FormatTasks.INSPECT, request);
    if (!reply.ok()) {
      String reason = String.valueOf(reply.outcome().reason());
      throw new BadInput(
          reason.contains(request.name())
              ? reason
              : "cannot load " + request.name() + ": " + reason);
    }
    return reply.get();
  }

  private static Path locate(
      String name, String shown, Path directory, Map<String, Path> pipeCopies, RunContext context)
      throws IOException {
    if (pipeCopies.containsKey(name)) {
      return pipeCopies.get(name);
    }
    Path file = directory.resolve(name);
    if (!name.equals(STDIN)) {
      FileChecks.requireReadable("the input", file);
      if (Files.size(file) > Reading.LARGEST_BYTES) {
        throw Reading.tooLarge(shown);
      }
      if (Files.isRegularFile(file) && !file.toAbsolutePath().startsWith("/dev")) {
        return file;
      }
    }
    Path copy = context.scratch("input");
    context
        .interruption()
        .await(
            () -> {
              try (InputStream in = name.equals(STDIN) ? System.in : Files.newInputStream(file);
                  OutputStream out = Files.newOutputStream(copy)) {
                byte[] buffer = new byte[1 << 16];
                long total = 0;
                for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
                  total += count;
                  if (total > Reading.LARGEST_BYTES) {
                    throw Reading.tooLarge(shown);
                  }
                  out.write(buffer, 0, count);
                }
                return total;
              }
            });
    pipeCopies.put(name, copy);
    return copy;
  }
}
