package dev.bakeoff.worker;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Status;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The keys that the messages of all tasks share, as docs/worker-protocol.md describes them. A
 * message is one flat JSON object, which holds these keys beside those of the task's own record.
 */
final class Protocol {
  static final int VERSION = 1;

  private Protocol() {}

  /**
   * The start of every request.
   *
   * @param reply the file to write the answer to
   */
  record RequestHeader(int protocol, String reply, String task) {}

  /** The start of every reply. */
  record ReplyHeader(Status status) {}

  /**
   * The rest of a reply whose status is not OK.
   *
   * @param stopStudy only {@code true} counts; users' workers may put any value here
   */
  record Problem(String reason, @Nullable Object stopStudy) {
    boolean stopsStudy() {
      return Boolean.TRUE.equals(stopStudy);
    }
  }

  /** One line of JSON with the keys of both records. */
  static String message(Record header, Record body) {
    Map<String, @Nullable Object> keys = new LinkedHashMap<>();
    for (Record part : List.of(header, body)) {
      Json.parse(Json.line(part)).members().forEach(key -> keys.put(key.key(), key.value()));
    }
    return Json.line(keys);
  }
}
