package dev.bakeoff.model;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.InflaterInputStream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * An immutable histogram of latencies in nanoseconds. It is kept compressed, since an open one
 * takes about 200 KB and a run may have thousands.
 */
public final class Latencies {
  private static final int SIGNIFICANT_DIGITS = 3;

  /** A cookie and a length come before the zlib stream. */
  private static final int HEADER_BYTES = 8;

  private final byte[] compressed;

  private Latencies(byte[] compressed) {
    this.compressed = compressed;
  }

  public static Latencies of(Histogram nanos) {
    ByteBuffer buffer = ByteBuffer.allocate(nanos.getNeededByteBufferCapacity());
    int length = nanos.encodeIntoCompressedByteBuffer(buffer);
    return new Latencies(Arrays.copyOf(buffer.array(), length));
  }

  /**
   * From HdrHistogram's compressed form.
   *
   * @throws RuntimeException of several types, if the bytes are no histogram
   */
  public static Latencies ofCompressed(byte[] compressed) {
    // HdrHistogram stops reading before zlib's checksum, so it would take some damage for
    // latencies.
    try (InputStream in =
        new InflaterInputStream(
            new ByteArrayInputStream(compressed, HEADER_BYTES, compressed.length - HEADER_BYTES))) {
      in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new IllegalArgumentException(e);
    }
    Latencies latencies = new Latencies(compressed.clone());
    latencies.nanos();
    return latencies;
  }

  /** One histogram of all these latencies. */
  public static Histogram pooled(List<Latencies> parts) {
    Histogram all = new Histogram(SIGNIFICANT_DIGITS);
    parts.forEach(part -> all.add(part.nanos()));
    return all;
  }

  public byte[] compressed() {
    return compressed.clone();
  }

  /** A new copy of the histogram. */
  public Histogram nanos() {
    try {
      return Histogram.decodeFromCompressedByteBuffer(ByteBuffer.wrap(compressed), 0);
    } catch (DataFormatException e) {
      throw new IllegalArgumentException(e);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Latencies that && Arrays.equals(compressed, that.compressed);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(compressed);
  }
}
