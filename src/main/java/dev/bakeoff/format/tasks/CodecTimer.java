package dev.bakeoff.format.tasks;

import dev.bakeoff.api.Codec;
import dev.bakeoff.worker.Blackhole;
import dev.bakeoff.worker.TimingLoop;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A codec's operations for the {@link TimingLoop}. One repetition covers every message once. */
final class CodecTimer {
  private static final String CONVERT = "convert";
  private static final String ENCODE = "encode";
  private static final String DECODE = "decode";

  private final Codec codec;
  private final @Nullable Object[] messages;
  private final byte[][] encoded;

  CodecTimer(Codec codec, @Nullable Object[] messages, byte[][] encoded) {
    this.codec = codec;
    this.messages = messages;
    this.encoded = encoded;
  }

  /** Both durations are for each operation. */
  FormatTasks.Times run(double warmupSeconds, double measureSeconds) throws Exception {
    TimingLoop loop =
        new TimingLoop(Map.of(CONVERT, this::convert, ENCODE, this::encode, DECODE, this::decode));
    // Converting is a part of encoding, so it needs no warm-up of its own.
    loop.warmUp(List.of(ENCODE, DECODE), warmupSeconds);
    TimingLoop.Timing encoding = loop.time(ENCODE, measureSeconds);
    TimingLoop.Timing decoding = loop.time(DECODE, measureSeconds);
    return new FormatTasks.Times(
        encoding.secondsEach(),
        decoding.secondsEach(),
        converts() ? loop.time(CONVERT, measureSeconds / 2).secondsEach() : null,
        encoding.allocatedBytesEach() + decoding.allocatedBytesEach());
  }

  /** A codec that needs no objects of its own returns the very tree that it was given. */
  @SuppressWarnings("ReferenceEquality")
  private boolean converts() throws Exception {
    return codec.convert(messages[0]) != messages[0];
  }

  private void convert(long times) throws Exception {
    for (long i = 0; i < times; i++) {
      for (Object message : messages) {
        Blackhole.consume(codec.convert(message));
      }
    }
  }

  private void encode(long times) throws Exception {
    for (long i = 0; i < times; i++) {
      for (Object message : messages) {
        Blackhole.consume(codec.encode(codec.convert(message)));
      }
    }
  }

  private void decode(long times) throws Exception {
    for (long i = 0; i < times; i++) {
      for (byte[] message : encoded) {
        Blackhole.consume(codec.decode(message));
      }
    }
  }
}
