package dev.bakeoff.kind.load.reply;

import io.netty.util.ByteProcessor;

/** Knuth, Morris and Pratt's search, which finds text that is split between reads. */
final class TextSearch implements ByteProcessor {
  private final byte[] wanted;
  private final int[] fallback;
  private int matched;

  TextSearch(byte[] wanted) {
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

  void reset() {
    matched = 0;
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
