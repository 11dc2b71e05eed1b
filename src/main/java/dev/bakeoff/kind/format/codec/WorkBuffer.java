package dev.bakeoff.kind.format.codec;

import java.util.Arrays;

/** Bytes that a compressor keeps between calls, so that it allocates only its result. */
final class WorkBuffer {
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

  private byte[] bytes = new byte[1 << 13];

  /** The buffer, grown to at least this length with its contents kept. */
  byte[] atLeast(int length) {
    if (bytes.length < length) {
      bytes =
          Arrays.copyOf(bytes, (int) Math.max(length, Math.min(2L * bytes.length, LARGEST_ARRAY)));
    }
    return bytes;
  }

  byte[] copy(int length) {
    return Arrays.copyOf(bytes, length);
  }
}
