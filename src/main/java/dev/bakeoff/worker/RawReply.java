package dev.bakeoff.worker;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.process.Exit;
import dev.bakeoff.text.BadInput;
import java.util.Map;

/**
 * A reply of which only the shared keys have been read. The task's own keys are read last, so that
 * a worker that crashed is reported with its exit and output rather than for a missing figure.
 */
record RawReply(Outcome outcome, boolean stopsStudy, String json) {
  static RawReply failure(String reason) {
    return new RawReply(Outcome.failed(reason), false, "");
  }

  static RawReply parse(String json, Exit exit) {
    try {
      Status status = Json.read(json, Protocol.ReplyHeader.class).status();
      if (status == Status.OK) {
        return new RawReply(Outcome.measured(exit.usage()), false, json);
      }
      Protocol.Problem problem = Json.read(json, Protocol.Problem.class);
      return new RawReply(
          Outcome.measured(Map.of()).rejected(status, problem.reason()),
          problem.stopsStudy(),
          json);
    } catch (BadInput e) {
      return new RawReply(TaskReply.malformed(e), false, json);
    }
  }

  boolean failed() {
    return outcome.status() == Status.FAILED;
  }

  <R extends Record> TaskReply<R> as(Class<R> type) {
    try {
      return new TaskReply<>(outcome, outcome.ok() ? Json.read(json, type) : null);
    } catch (BadInput e) {
      return new TaskReply<>(TaskReply.malformed(e), null);
    }
  }
}
