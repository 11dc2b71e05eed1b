package dev.bakeoff.kind.format.tasks;

import dev.bakeoff.api.Codec;
import dev.bakeoff.kind.format.codec.ObjectCodec;
import dev.bakeoff.worker.Blackhole;
import dev.bakeoff.worker.SliceServer;
import dev.bakeoff.worker.TimingLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A codec's operations for the {@link TimingLoop}. One repetition covers every message once. */
final class CodecTimer {
  private static final String CONVERT = FormatTasks.CONVERTING;
  private static final String ENCODE = FormatTasks.ENCODING;
  private static final String DECODE = FormatTasks.DECODING;
  private static final String PARSE = FormatTasks.PARSING;
  private static final double LONGEST_ESTIMATE_SECONDS = 2;

  private final Codec codec;
  private final @Nullable Object[] messages;
  private final byte[][] encoded;

  CodecTimer(Codec codec, @Nullable Object[] messages, byte[][] encoded) {
    this.codec = codec;
    this.messages = messages;
    this.encoded = encoded;
  }

  private TimingLoop loop() {
    return new TimingLoop(
        Map.of(
            CONVERT,
            this::convert,
            ENCODE,
            this::encode,
            DECODE,
            this::decode,
            PARSE,
            this::parse));
  }

  private TimingLoop warmLoop(CodecRequest request) throws Exception {
    TimingLoop loop = loop();
    if (request.warmUntilQuiet()) {
      loop.warmUntilQuiet(operations());
    } else {
      loop.warmUp(List.of(ENCODE, DECODE), request.warmupSeconds());
      // The others are parts of those two, so only their own loops are still cold.
      loop.warmUp(operations().stream().skip(2).toList(), request.warmupSeconds() / 4);
    }
    return loop;
  }

  /**
   * The longer of encoding and decoding. Cold code is many times slower than warm, so a time that
   * is too long for slices is taken again for a while.
   */
  double roughOperationSeconds() throws Exception {
    TimingLoop loop = loop();
    double best = Double.MAX_VALUE;
    double spent = 0;
    while (best > FormatTasks.LONGEST_SLICED_SECONDS && spent < LONGEST_ESTIMATE_SECONDS) {
      double encoding = loop.time(ENCODE, 0).seconds();
      double decoding = loop.time(DECODE, 0).seconds();
      best = Math.min(best, Math.max(encoding, decoding));
      spent += encoding + decoding;
    }
    return best;
  }

  void serveSlices(CodecRequest request) throws Exception {
    SliceServer.serve(warmLoop(request), operations());
  }

  private List<String> operations() throws Exception {
    List<String> operations = new ArrayList<>(List.of(ENCODE, DECODE));
    if (converts()) {
      operations.add(CONVERT);
    }
    if (parses()) {
      operations.add(PARSE);
    }
    return operations;
  }

  /** Times a whole trial. */
  FormatTasks.Times run(CodecRequest request) throws Exception {
    TimingLoop loop = warmLoop(request);
    double measureSeconds = request.measureSeconds();
    TimingLoop.Timing encoding = loop.time(ENCODE, measureSeconds);
    TimingLoop.Timing decoding = loop.time(DECODE, measureSeconds);
    return new FormatTasks.Times(
        encoding.secondsEach(),
        decoding.secondsEach(),
        converts() ? loop.time(CONVERT, measureSeconds / 2).secondsEach() : null,
        parses() ? loop.time(PARSE, measureSeconds / 2).secondsEach() : null,
        encoding.allocatedBytesEach() + decoding.allocatedBytesEach());
  }

  /** A codec that needs no objects of its own returns the very tree that it was given. */
  @SuppressWarnings("ReferenceEquality")
  private boolean converts() throws Exception {
    return codec.convert(messages[0]) != messages[0];
  }

  private boolean parses() {
    return (codec instanceof Pipeline pipeline ? pipeline.codec() : codec) instanceof ObjectCodec;
  }

  private void parse(long times) throws Exception {
    for (long i = 0; i < times; i++) {
      for (byte[] message : encoded) {
        Blackhole.consume(
            codec instanceof Pipeline pipeline
                ? pipeline.parse(message)
                : ((ObjectCodec) codec).parse(message));
      }
    }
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
