package dev.bakeoff.format.tasks;

import dev.bakeoff.format.input.Documents;
import dev.bakeoff.format.input.JsonInput;
import dev.bakeoff.format.input.Reading;
import dev.bakeoff.format.input.Source;
import dev.bakeoff.format.tree.Records;
import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a user's file once, and saves it as the plain JSON that all workers load. */
final class Inspection {
  private Inspection() {}

  static Object of(Node request) {
    Source source = new Source(request.get("name").text());
    Object tree =
        Documents.read(
            Path.of(request.get("input").text()), source, Reading.fromJson(request.get("reading")));
    Path data = Path.of(request.get("data").text());
    try {
      JsonInput.save(tree, data);
    } catch (IOException e) {
      throw OwnFault.withScratchFile(data, e);
    }
    Optional<Records> records = Records.find(tree);
    return Json.object(
        "status",
        Status.OK,
        "heap_bytes",
        heapBytes(tree),
        "records",
        records.map(found -> found.of(tree).size()).orElse(0),
        "records_key",
        records.map(Records::key).orElse(null),
        "caveats",
        source.caveats().stream().map(Caveat::toJson).toList());
  }

  /**
   * Roughly what the tree takes in a JVM. Counted, not measured, so that it is the same each run.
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
