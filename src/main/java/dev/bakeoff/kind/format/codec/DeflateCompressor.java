package dev.bakeoff.kind.format.codec;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/**
 * Deflate, wrapped as zlib or as gzip. The JDK's gzip streams cannot be used twice, so gzip's
 * header and trailer (RFC 1952) are written here. It only ever reads what it wrote.
 */
final class DeflateCompressor implements Compressor {
  /** The magic number, the method, no flags, no time, and an unknown operating system. */
  private static final byte[] GZIP_HEADER = {0x1F, (byte) 0x8B, 8, 0, 0, 0, 0, 0, 0, (byte) 0xFF};

  /** The data's CRC-32, and then its length. */
  private static final int GZIP_TRAILER_BYTES = 8;

  private final WorkBuffer work = new WorkBuffer();
  private final CRC32 crc = new CRC32();
  private final boolean gzip;
  private final Deflater deflater;
  private final Inflater inflater;

  private DeflateCompressor(int level, boolean gzip) {
    this.gzip = gzip;
    deflater = new Deflater(level, /* nowrap= */ gzip);
    inflater = new Inflater(/* nowrap= */ gzip);
  }

  static Compressor gzip(int level) {
    return new DeflateCompressor(level, true);
  }

  static Compressor zlib(int level) {
    return new DeflateCompressor(level, false);
  }

  @Override
  public byte[] compress(byte[] bytes) {
    if (!gzip) {
      return work.copy(deflate(bytes, 0));
    }
    int end = deflate(bytes, GZIP_HEADER.length);
    littleEndian(work.atLeast(end + GZIP_TRAILER_BYTES))
        .put(GZIP_HEADER)
        .position(end)
        .putInt(checksum(bytes))
        .putInt(bytes.length);
    return work.copy(end + GZIP_TRAILER_BYTES);
  }

  /** Writes into the work buffer from {@code start}, and returns where it ended. */
  private int deflate(byte[] bytes, int start) {
    deflater.reset();
    deflater.setInput(bytes);
    deflater.finish();
    int end = start;
    while (!deflater.finished()) {
      byte[] out = work.atLeast(end + 1);
      end += deflater.deflate(out, end, out.length - end);
    }
    return end;
  }

  @Override
  public byte[] decompress(byte[] bytes) throws IOException {
    byte[] data = inflate(bytes, gzip ? GZIP_HEADER.length : 0);
    // Every real gzip reader verifies this checksum, so it belongs in the time. For zlib, the
    // inflater verifies its own.
    if (gzip && littleEndian(bytes).getInt(bytes.length - GZIP_TRAILER_BYTES) != checksum(data)) {
      throw new ZipException("the checksum does not match");
    }
    return data;
  }

  private byte[] inflate(byte[] bytes, int start) throws IOException {
    inflater.reset();
    inflater.setInput(bytes, start, bytes.length - start);
    int end = 0;
    try {
      while (!inflater.finished()) {
        byte[] out = work.atLeast(end + 1);
        int count = inflater.inflate(out, end, out.length - end);
        if (count == 0 && !inflater.finished()) {
          throw new ZipException("the data is cut short");
        }
        end += count;
      }
    } catch (DataFormatException e) {
      throw new IOException(e);
    }
    return work.copy(end);
  }

  private int checksum(byte[] bytes) {
    crc.reset();
    crc.update(bytes);
    return (int) crc.getValue();
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
