package dev.bakeoff.kind.load.reply;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.bakeoff.kind.load.driver.sql.SqlNotes;
import dev.bakeoff.mapping.proto.RpcMethod;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Excerpts;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A reply as {@code --same-output} holds it, to compare others with or to show how it differs.
 *
 * @param start all of the body, unless it is very large
 * @param rowEnds where in the body each row ends; empty if it has no rows
 * @param place that of its step
 * @param json under {@code --same-output=json}
 */
@SuppressWarnings("ArrayRecordComponent") // Replies are compared by their digests.
record Reply(
    long digest, long length, byte[] start, int[] rowEnds, int place, @Nullable JsonBody json) {
  static final String DIFFERS = "it differs from the baseline's first reply";
  private static final int SHOWN_BYTES = 100;

  /** This reply as a method's message. */
  Reply mappedBy(RpcMethod method) {
    try {
      return new Reply(digest, length, start, rowEnds, place, JsonBody.read(start, method));
    } catch (JsonProcessingException e) {
      return this;
    }
  }

  /** Says how another reply differs from this one. */
  String difference(Reply actual) {
    String sizes =
        DIFFERS
            + " ("
            + Amounts.grouped(actual.length)
            + " bytes against "
            + Amounts.grouped(length)
            + ")";
    boolean whole = start.length == length && actual.start.length == actual.length;
    if (whole && rowEnds.length + actual.rowEnds.length > 0) {
      return SqlNotes.updateDifference(new String(start, UTF_8), new String(actual.start, UTF_8))
          .map(difference -> "it " + difference)
          .orElseGet(() -> sizes + "\n" + rowDifference(actual));
    }
    int at = Arrays.mismatch(start, actual.start);
    if (at < 0 || wasCutAt(at) || actual.wasCutAt(at)) {
      int kept = Math.min(start.length, actual.start.length);
      return sizes + " after byte " + Amounts.grouped(kept) + ", which is as far as it was kept";
    }
    return sizes
        + " at byte "
        + Amounts.grouped(at + 1L)
        + "\n"
        + Excerpts.difference(readable(start), actual.readable(actual.start));
  }

  /** Only SQL replies have rows, and their notes are not written for people. */
  private byte[] readable(byte[] part) {
    return rowEnds.length == 0 ? part : SqlNotes.plain(new String(part, UTF_8)).getBytes(UTF_8);
  }

  private boolean wasCutAt(int index) {
    return index == start.length && index < length;
  }

  private String rowDifference(Reply actual) {
    Optional<byte[]> missing = firstRowNotIn(actual).map(this::readable);
    Optional<byte[]> extra = actual.firstRowNotIn(this).map(actual::readable);
    if (missing.isPresent() && extra.isPresent()) {
      return Excerpts.difference(" missing: ", missing.get(), "   extra: ", extra.get());
    }
    return missing
        .map(row -> "missing: " + shown(row))
        .or(() -> extra.map(row -> "extra: " + shown(row)))
        .orElseGet(() -> Excerpts.difference(readable(start), actual.readable(actual.start)));
  }

  private Optional<byte[]> firstRowNotIn(Reply other) {
    Map<ByteBuffer, Integer> unmatched = new HashMap<>();
    other.rows().forEach(row -> unmatched.merge(ByteBuffer.wrap(row), 1, Integer::sum));
    for (byte[] row : rows()) {
      if (unmatched.merge(ByteBuffer.wrap(row), -1, Integer::sum) < 0) {
        return Optional.of(row);
      }
    }
    return Optional.empty();
  }

  private List<byte[]> rows() {
    List<byte[]> rows = new ArrayList<>();
    for (int i = 0; i < rowEnds.length; i++) {
      int from = i == 0 ? 0 : rowEnds[i - 1];
      boolean endsLine = rowEnds[i] > from && start[rowEnds[i] - 1] == '\n';
      rows.add(Arrays.copyOfRange(start, from, endsLine ? rowEnds[i] - 1 : rowEnds[i]));
    }
    return rows;
  }

  private static String shown(byte[] row) {
    return Excerpts.visible(Arrays.copyOf(row, Math.min(row.length, SHOWN_BYTES)))
        + (row.length > SHOWN_BYTES ? "…" : "");
  }
}
