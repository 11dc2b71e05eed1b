package dev.bakeoff.kind.format;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.kind.format.binding.Binder;
import dev.bakeoff.kind.format.tree.Records;
import dev.bakeoff.model.Outcome;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An input as one contender gets it.
 *
 * @param data the document, or its batches, as plain JSON
 * @param messages how many the data is split into; 0 if the document is the only one
 * @param recordsKey the member of {@code data} that holds them, or null if it is their list
 * @param batch how many records a message has; 0 unless they are in batches
 * @param bound its schema file, if it goes by one
 * @param refusal why it cannot have the data, if that is known before its worker is asked
 */
record CodecInput(
    Input input,
    Path data,
    int messages,
    @Nullable String recordsKey,
    int batch,
    Binder.@Nullable Bound bound,
    @Nullable Outcome refusal) {

  private static final Pattern IN_BATCH =
      Pattern.compile("\\$\\[(\\d{1,9}|\\*)](?:\\[(\\d{1,9}|\\*)])?");

  static CodecInput of(Input input, boolean eachRecord) {
    return new CodecInput(
        input, input.data(), eachRecord ? input.records() : 0, input.recordsKey(), 0, null, null);
  }

  /** To a worker, each batch is a record. So one that has never heard of batches measures them. */
  static CodecInput inBatches(Input input, Path batches, int size) {
    return new CodecInput(input, batches, (input.records() - 1) / size + 1, null, size, null, null);
  }

  CodecInput boundTo(Binder.Bound schema) {
    return new CodecInput(input, data, messages, recordsKey, batch, schema, null);
  }

  CodecInput unbound() {
    return new CodecInput(input, data, messages, recordsKey, batch, null, null);
  }

  CodecInput refused(Outcome why) {
    return new CodecInput(input, data, messages, recordsKey, batch, bound, why);
  }

  /**
   * A reason starts with a path. One that leads into a batch is made to lead to the user's record.
   */
  Outcome inUsersTerms(Outcome outcome) {
    String reason = requireNonNullElse(outcome.reason(), "");
    Matcher path = IN_BATCH.matcher(reason);
    if (batch == 0 || !path.lookingAt()) {
      return outcome;
    }
    String index = "*";
    if (!path.group(1).equals("*")) {
      long first = Long.parseLong(path.group(1)) * batch;
      index =
          path.group(2) == null || path.group(2).equals("*")
              ? first + ":" + Math.min(first + batch, input.records())
              : String.valueOf(first + Long.parseLong(path.group(2)));
    }
    return outcome.rejected(
        outcome.status(),
        new Records(input.recordsKey()).path() + "[" + index + "]" + reason.substring(path.end()));
  }
}
