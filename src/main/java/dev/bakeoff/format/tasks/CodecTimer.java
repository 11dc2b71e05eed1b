package dev.bakeoff.format.tasks;

import dev.bakeoff.api.Codec;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Warms a codec, then times it. One operation covers every message once. */
final class CodecTimer {
  private static final double SLICE_SECONDS = 0.1;
  private static final long SHORTEST_BATCH_NANOS = 1_000_000;
  private static final AtomicReference<@Nullable Object> SINK = new AtomicReference<>();

  private final com.sun.management.ThreadMXBean threads =
      (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
  private final Codec codec;
  private final @Nullable Object[] messages;
  private final byte[][] encoded;

  CodecTimer(Codec codec, @Nullable Object[] messages, byte[][] encoded) {
    this.codec = codec;
    this.messages = messages;
    this.encoded = encoded;
  }

  /** Makes the result escape, so that the JIT must build it, without keeping it alive. */
  static void consume(@Nullable Object result) {
    SINK.setOpaque(result);
    SINK.setOpaque(null);
  }

  private interface Operation {
    void repeat(long times) throws Exception;
  }

  /** The cost of one operation, and the seconds spent finding it. */
  private record Cost(double seconds, double bytes, double spent) {}

  @SuppressWarnings(
      "ReferenceEquality") // A codec that needs no objects of its own returns the tree.
  Map<String, Double> run(double warmup, double window) throws Exception {
    // Taking turns gives the compiler twice the time to finish with each.
    for (double encoding = 0, decoding = 0; encoding < warmup || decoding < warmup; ) {
      encoding += encoding < warmup ? cost(this::encode, Math.min(warmup, SLICE_SECONDS)).spent : 0;
      decoding += decoding < warmup ? cost(this::decode, Math.min(warmup, SLICE_SECONDS)).spent : 0;
    }
    Cost encoding = cost(this::encode, window);
    Cost decoding = cost(this::decode, window);
    Map<String, Double> figures =
        new LinkedHashMap<>(
            Map.of(
                "encode_time",
                encoding.seconds,
                "decode_time",
                decoding.seconds,
                "allocated_bytes",
                encoding.bytes + decoding.bytes));
    if (codec.convert(messages[0]) != messages[0]) {
      // Warm already, as a part of encoding.
      figures.put("convert_time", cost(this::convert, window / 2).seconds);
    }
    return figures;
  }

  /** The mean over the whole window, so that garbage collection is paid for. */
  private Cost cost(Operation operation, double window) throws Exception {
    long allocated = threads.getCurrentThreadAllocatedBytes();
    long start = System.nanoTime();
    long now = start;
    long count = 0;
    for (long batch = 1; count == 0 || now - start < (long) (window * 1e9); ) {
      long before = now;
      operation.repeat(batch);
      now = System.nanoTime();
      count += batch;
      batch *= now - before < SHORTEST_BATCH_NANOS ? 2 : 1;
    }
    double seconds = (now - start) / 1e9;
    return new Cost(
        seconds / count,
        (threads.getCurrentThreadAllocatedBytes() - allocated) / (double) count,
        seconds);
  }

  private void convert(long times) throws Exception {
    for (long i = 0; i < times; i++) {
      for (Object message : messages) {
        consume(codec.convert(message));
      }
    }
  }

  private void encode(long times) throws Exception {
    for (long i = 0; i < times; i++) {
      for (Object message : messages) {
        consume(codec.encode(codec.convert(message)));
      }
    }
  }

  private void decode(long times) throws Exception {
    for (long i = 0; i < times; i++) {
      for (byte[] message : encoded) {
        consume(codec.decode(message));
      }
    }
  }
}
