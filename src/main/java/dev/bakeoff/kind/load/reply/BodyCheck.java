package dev.bakeoff.kind.load.reply;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.bakeoff.io.Json;
import dev.bakeoff.kind.load.driver.sql.SqlNotes;
import dev.bakeoff.kind.load.traffic.Step;
import dev.bakeoff.mapping.proto.MessageType;
import dev.bakeoff.text.Excerpts;
import io.netty.buffer.ByteBuf;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Checks one connection's bodies, as they stream by, against the expected text and the baseline.
 */
final class BodyCheck {
  private static final int SHOWN_BYTES = 200;
  private static final String AWAITED_SCHEMA =
      "\n"
          + "To compare it as a gRPC message, give --proto, or list the gRPC contender before this"
          + " one.";

  private final Expectations expected;
  private final Step step;
  private final @Nullable TextSearch search;
  private @Nullable TextSearch searchInStrings;
  private final KeptBytes kept;
  private final CRC32C row = new CRC32C();
  private int[] rowEnds = new int[0];
  private int rows;
  private long digest;
  private boolean isSql;
  private long request;
  private boolean compared;
  private boolean becameReference;

  /**
   * @param room how much of a body may be kept, to show where it differs from the baseline's
   */
  BodyCheck(Expectations expected, Step step, int room) {
    this.step = step;
    this.expected = expected;
    String text = expected.text();
    if (text != null && step.method() != null) {
      text = MessageType.asInReply(text);
    }
    search = text == null ? null : new TextSearch(text.getBytes(UTF_8));
    kept =
        new KeptBytes(
            expected.asJson() || expected.keepsBody()
                ? ReplyCheck.LARGEST_WHOLE_BODY
                : expected.references() != null ? room : SHOWN_BYTES);
  }

  void reset(long identity) {
    request = identity;
    compared = false;
    becameReference = false;
    kept.clear();
    row.reset();
    rows = 0;
    digest = 0;
    if (search != null) {
      search.reset();
    }
    if (searchInStrings != null) {
      searchInStrings.reset();
    }
  }

  /** The body is JSON that Bakeoff writes, so text that the server sent may have gained escapes. */
  void isWrittenAsJson() {
    if (searchInStrings == null && expected.text() != null) {
      searchInStrings =
          new TextSearch(JsonStringEncoder.getInstance().quoteAsUTF8(expected.text()));
    }
  }

  private boolean lacksText() {
    return search != null
        && !search.found()
        && (searchInStrings == null || !searchInStrings.found());
  }

  void add(ByteBuf part) {
    kept.add(part);
    if (lacksText()) {
      part.forEachByte(search);
      if (searchInStrings != null && lacksText()) {
        part.forEachByte(searchInStrings);
      }
    }
    if (expected.references() != null) {
      row.update(part.nioBuffer());
    }
  }

  void rowEnded() {
    isSql = true;
    if (expected.references() == null) {
      return;
    }
    digestRow();
    if (kept.isWhole()) {
      rowEnds = rows < rowEnds.length ? rowEnds : Arrays.copyOf(rowEnds, 2 * rows + 1);
      rowEnds[rows++] = (int) kept.length();
    }
  }

  /** Rows are summed, so their order does not matter; mixing first keeps unlike sets apart. */
  private void digestRow() {
    long mixed = (row.getValue() + 1) * 0x9E3779B97F4A7C15L;
    digest += (mixed ^ (mixed >>> 31)) * 0xBF58476D1CE4E5B9L;
    row.reset();
  }

  /** Ends the body. Null if it was right; else it can say, until the next reset, what was wrong. */
  @Nullable Supplier<String> finish() {
    if (lacksText()) {
      return () -> "no \"" + expected.text() + "\" in: " + excerpt();
    }
    References references = expected.references();
    Reply model = references == null ? null : references.of(request);
    if (references == null || (model == null && !(expected.isModel() && references.hasRoom()))) {
      return null;
    }
    digestRow();
    compared = true;
    if (expected.asJson() && (kept.length() > 0 || references.methodFor(step) != null)) {
      return compareValues(references, model);
    }
    Reply standing = model != null ? model : add(references, null);
    return standing.digest() == digest && standing.length() == kept.length()
        ? null
        : () -> standing.difference(reply(null));
  }

  private @Nullable Supplier<String> compareValues(References references, @Nullable Reply model) {
    byte[] spelling = references.spellingOf(request);
    if ((model != null && kept.is(model.start())) || (spelling != null && kept.is(spelling))) {
      return null;
    }
    byte[] body = whole();
    JsonBody json;
    try {
      json = JsonBody.read(body, references.methodFor(step));
    } catch (JsonProcessingException e) {
      return () -> "the body is not JSON (" + Json.describe(e) + "): " + excerpt();
    }
    Reply standing = model != null ? model : add(references, json);
    if (standing.json() == null) {
      return () -> standing.difference(reply(null));
    }
    String difference = standing.json().difference(json);
    if (difference != null) {
      return () -> difference + (references.awaitsSchema() ? AWAITED_SCHEMA : "");
    }
    if (model != null) {
      references.addSpelling(request, body);
    }
    return null;
  }

  private Reply add(References references, @Nullable JsonBody json) {
    becameReference = true;
    return references.add(request, reply(json));
  }

  boolean becameReference() {
    return becameReference;
  }

  /** Whether the last body had a reference to be compared with. */
  boolean wasCompared() {
    return compared;
  }

  byte[] whole() {
    return ReplyCheck.whole(kept);
  }

  private Reply reply(@Nullable JsonBody json) {
    return new Reply(
        digest, kept.length(), kept.copy(), Arrays.copyOf(rowEnds, rows), step.place(), json);
  }

  boolean isEmpty() {
    return kept.length() == 0;
  }

  /** The start of the body, on one line. */
  String excerpt() {
    if (isEmpty()) {
      return "(nothing)";
    }
    String start = new String(kept.copy(), 0, (int) Math.min(kept.length(), SHOWN_BYTES), UTF_8);
    if (isSql) {
      start = SqlNotes.without(start).isBlank() ? "(no values)" : SqlNotes.without(start);
    }
    return Excerpts.visible(start.replaceAll("\\s+", " ").strip().getBytes(UTF_8))
        + (kept.length() > SHOWN_BYTES ? "…" : "");
  }
}
