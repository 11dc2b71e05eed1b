package dev.bakeoff.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Amounts;
import io.netty.buffer.ByteBuf;
import io.netty.util.ByteProcessor;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Checks one connection's replies as they stream by, keeping only the start of each. */
final class ReplyCheck {
  private static final int KEPT_BYTES = 1024;
  private static final int SHOWN_CHARACTERS = 200;

  private final Expectations expected;
  private final boolean readsBody;
  private final @Nullable Search search;
  private final CRC32C row = new CRC32C();
  private byte[] start = new byte[0];
  private @Nullable String refusal;
  private int status;
  private boolean badStatus;
  private long length;
  private long digest;

  ReplyCheck(Expectations expected) {
    this.expected = expected;
    readsBody = expected.readsBody();
    search = expected.text() == null ? null : new Search(expected.text().getBytes(UTF_8));
  }

  void reset() {
    refusal = null;
    status = 0;
    badStatus = false;
    length = 0;
    digest = 0;
    row.reset();
    if (search != null) {
      search.matched = 0;
    }
  }

  void status(int code) {
    status = code;
    badStatus = !expected.status().test(code);
  }

  void refused(String message) {
    refusal = message;
  }

  boolean readsBody() {
    return readsBody;
  }

  boolean isRedirect() {
    return status / 100 == 3 && status != 304;
  }

  void body(ByteBuf part) {
    if (!(readsBody || badStatus) || !part.isReadable()) {
      return;
    }
    if (length < KEPT_BYTES) {
      start = start.length == 0 ? new byte[KEPT_BYTES] : start;
      part.getBytes(
          part.readerIndex(),
          start,
          (int) length,
          (int) Math.min(part.readableBytes(), KEPT_BYTES - length));
    }
    length += part.readableBytes();
    if (search != null && !search.found()) {
      part.forEachByte(search);
    }
    if (expected.reference() != null) {
      row.update(part.nioBuffer());
    }
  }

  /** Rows are summed, so their order does not matter; mixing first keeps unlike sets apart. */
  void rowEnded() {
    long mixed = (row.getValue() + 1) * 0x9E3779B97F4A7C15L;
    digest += (mixed ^ (mixed >>> 31)) * 0xBF58476D1CE4E5B9L;
    row.reset();
  }

  /** Ends the reply; null if it was right. */
  @Nullable ErrorKind finish() {
    if (badStatus || refusal != null) {
      return ErrorKind.STATUS;
    }
    if (search != null && !search.found()) {
      return ErrorKind.BODY;
    }
    AtomicReference<Expectations.@Nullable Model> reference = expected.reference();
    if (reference == null) {
      return null;
    }
    rowEnded();
    if (reference.get() == null) {
      reference.compareAndSet(null, new Expectations.Model(digest, length, kept()));
    }
    Expectations.Model model = requireNonNull(reference.get());
    return model.digest() == digest && model.length() == length ? null : ErrorKind.BODY;
  }

  /** A sample of the reply that {@link #finish} has just refused. */
  String describe() {
    if (refusal != null) {
      return refusal;
    }
    if (badStatus) {
      return "status " + status + (length == 0 ? "" : ": " + excerpt(kept(), 0));
    }
    if (search != null && !search.found()) {
      return "no \"" + expected.text() + "\" in: " + excerpt(kept(), 0);
    }
    Expectations.Model model = requireNonNull(requireNonNull(expected.reference()).get());
    int from = Math.max(0, Arrays.mismatch(model.start().toCharArray(), kept().toCharArray()) - 20);
    return "it differs from the baseline's first reply ("
        + Amounts.grouped(length)
        + " bytes against "
        + Amounts.grouped(model.length())
        + ")\nexpected: "
        + excerpt(model.start(), from)
        + "\n     got: "
        + excerpt(kept(), from);
  }

  private String kept() {
    return new String(start, 0, (int) Math.min(length, start.length), UTF_8);
  }

  private static String excerpt(String text, int from) {
    int to = Math.min(text.length(), from + SHOWN_CHARACTERS);
    return text.isEmpty()
        ? "(nothing)"
        : (from > 0 ? "…" : "")
            + text.substring(from, to).replaceAll("\\s+", " ").strip()
            + (to < text.length() ? "…" : "");
  }

  /** Knuth, Morris and Pratt's search, which finds text that is split between reads. */
  private static final class Search implements ByteProcessor {
    private final byte[] wanted;
    private final int[] fallback;
    private int matched;

    Search(byte[] wanted) {
      this.wanted = wanted;
      fallback = new int[wanted.length + 1];
      for (int i = 1; i < wanted.length; i++) {
        fallback[i + 1] = advance(fallback[i], wanted[i]);
      }
    }

    private int advance(int from, byte next) {
      int length = from;
      while (length > 0 && wanted[length] != next) {
        length = fallback[length];
      }
      return wanted[length] == next ? length + 1 : 0;
    }

    boolean found() {
      return matched == wanted.length;
    }

    @Override
    public boolean process(byte next) {
      matched = advance(matched, next);
      return !found();
    }
  }
}
