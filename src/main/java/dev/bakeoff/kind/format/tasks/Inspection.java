package dev.bakeoff.kind.format.tasks;

import dev.bakeoff.kind.format.input.Documents;
import dev.bakeoff.kind.format.input.JsonInput;
import dev.bakeoff.kind.format.input.Source;
import dev.bakeoff.kind.format.tree.Records;
import dev.bakeoff.worker.StopStudy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a user's file once, and saves it as the plain JSON that all workers load. */
final class Inspection {
  private Inspection() {}

  static FormatTasks.Inspected of(FormatTasks.InspectRequest request) {
    Source source = new Source(request.name());
    Object tree = Documents.read(Path.of(request.input()), source, request.reading());
    Path data = Path.of(request.data());
    try {
      JsonInput.save(tree, data);
    } catch (IOException e) {
      throw StopStudy.cannotUse(data, e);
    }
    Optional<Records> records = Records.find(tree);
    return new FormatTasks.Inspected(
        heapBytes(tree),
        records.map(found -> found.of(tree).size()).orElse(0),
        records.map(Records::key).orElse(null),
        source.caveats());
  }

  /**
   * Roughly what the tree takes in a JVM. It is estimated rather than measured, so that every run
   * gives its workers the same heap.
   */
  private static long heapBytes(@Nullable Object node) {
    if (node instanceof Map<?, ?> members) {
      return 136
          + 48L * members.size()
          + members.values().stream().mapToLong(Inspection::heapBytes).sum();
    }
    if (node instanceof List<?> items) {
      return 80 + 6L * items.size() + items.stream().mapToLong(Inspection::heapBytes).sum();
    }
    return node instanceof String text ? 48 + 2L * text.length() : 16;
  }
}
