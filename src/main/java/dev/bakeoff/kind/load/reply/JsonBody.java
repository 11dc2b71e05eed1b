package dev.bakeoff.kind.load.reply;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.bakeoff.mapping.proto.RpcMethod;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.trial.JsonValues;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * A body as {@code --same-output=json} compares it. Where any contender's request is a gRPC call,
 * that is the message to which the JSON maps.
 *
 * @param misfit why it maps to no message, and so keeps its plain values
 */
record JsonBody(JsonValues values, @Nullable String misfit) {
  static JsonBody read(byte[] body, @Nullable RpcMethod method) throws JsonProcessingException {
    if (method == null) {
      return new JsonBody(values(body), null);
    }
    try {
      return new JsonBody(values(method.comparable(body)), null);
    } catch (BadInput e) {
      return new JsonBody(values(body), "is no " + method.reply().name() + ": " + e.getMessage());
    }
  }

  private static JsonValues values(byte[] text) throws JsonProcessingException {
    try {
      return JsonValues.read(new ByteArrayInputStream(text));
    } catch (JsonProcessingException e) {
      throw e;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Says how another body differs from this one of the baseline's; null if it does not. */
  @Nullable String difference(JsonBody actual) {
    String where = values.firstDifference(actual.values).orElse(null);
    if (where == null) {
      return null;
    }
    // Beside a message, plain values would first differ in their spelling, which is not the cause.
    if (misfit != null && actual.misfit == null) {
      return Reply.DIFFERS + ", which " + misfit;
    }
    return Reply.DIFFERS
        + (misfit == null && actual.misfit != null ? ", and " + actual.misfit : " " + where);
  }
}
