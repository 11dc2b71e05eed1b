package dev.bakeoff.kind.load.reply;

import io.netty.buffer.ByteBuf;
import java.util.Arrays;

/** The start of a body, up to a limit, in memory that is used again for each reply. */
final class KeptBytes {
  private final int limit;
  private byte[] bytes = new byte[0];
  private int kept;
  private long length;

  KeptBytes(int limit) {
    this.limit = limit;
  }

  void clear() {
    kept = 0;
    length = 0;
  }

  void add(ByteBuf part) {
    int count = Math.min(part.readableBytes(), limit - kept);
    if (kept + count > bytes.length) {
      bytes = Arrays.copyOf(bytes, (int) Math.min(limit, Math.max(kept + count, 2L * kept)));
    }
    part.getBytes(part.readerIndex(), bytes, kept, count);
    kept += count;
    length += part.readableBytes();
  }

  /** Of the whole body, kept or not. */
  long length() {
    return length;
  }

  boolean isWhole() {
    return kept == length;
  }

  boolean is(byte[] other) {
    return isWhole() && Arrays.equals(bytes, 0, kept, other, 0, other.length);
  }

  byte[] copy() {
    return Arrays.copyOf(bytes, kept);
  }
}
