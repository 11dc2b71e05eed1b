package dev.bakeoff.kind.load.reply;

import io.netty.util.ByteProcessor;

/** Finds the ends of the events in one body, wherever packets have cut it. */
interface EventSplitter extends ByteProcessor {
  /** Takes the body's next byte, and returns false if that ends an event. */
  @Override
  boolean process(byte next);

  /** Whether the end of the body ends one more event. */
  boolean endsWithBody();
}
