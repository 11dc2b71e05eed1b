package dev.bakeoff.kind.format.tasks;

import dev.bakeoff.kind.format.schema.Binding;
import dev.bakeoff.kind.format.tree.Layout;
import dev.bakeoff.kind.format.tree.Records;
import dev.bakeoff.worker.TaskRequest;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One codec on one input. The components are the keys of {@code open}, which users' workers rely
 * on: docs/worker-protocol.md says what each means. Only Bakeoff's own workers read the last four.
 *
 * @param omitDefaults whether schemas leave each field's commonest value off the wire
 * @param jars where to look for a codec that is not built in
 * @param binding the schema file to go by, whose data {@code data} then is
 * @param raw whether {@code data} is any file, and its bytes are the message
 */
public record CodecRequest(
    String codec,
    String data,
    String encoded,
    boolean eachRecord,
    @Nullable String recordsKey,
    Layout layout,
    @Nullable String compress,
    @Nullable Integer level,
    boolean omitDefaults,
    List<String> jars,
    @Nullable Binding binding,
    boolean raw)
    implements TaskRequest {
  /** Where the messages are in the data; null if the document is the only one. */
  @Nullable Records separateRecords() {
    return eachRecord ? new Records(recordsKey) : null;
  }

  @Override
  public List<Path> scratchInputs() {
    return List.of(Path.of(data));
  }
}
