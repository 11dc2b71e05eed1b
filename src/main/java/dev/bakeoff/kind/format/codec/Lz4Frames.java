package dev.bakeoff.kind.format.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;

/**
 * LZ4's frame format. The library's frame streams allocate two blocks each and cannot be used
 * twice, so the frame is written here around its block calls. It only ever reads what it wrote.
 */
final class Lz4Frames implements Compressor {
  /** The magic number; independent blocks without checksums; 64 KiB each; this header's hash. */
  private static final byte[] HEADER = {0x04, 0x22, 0x4D, 0x18, 0x60, 0x40, (byte) 0x82};

  private static final int BLOCK_BYTES = 1 << 16;
  private static final int END_MARK = 0;

  /** Set in a block's length if compressing it gained nothing, and it is stored as it was. */
  private static final int STORED = 1 << 31;

  /** Lower levels are the fast mode, as they are for the lz4 command. */
  private static final int FIRST_HIGH_LEVEL = 2;

  private final WorkBuffer work = new WorkBuffer();
  private final LZ4Compressor compressor;
  private final LZ4SafeDecompressor decompressor;

  Lz4Frames(int level) {
    // The library's default would fall back to its slower Java port without saying so.
    LZ4Factory library = LZ4Factory.nativeInstance();
    compressor =
        level < FIRST_HIGH_LEVEL ? library.fastCompressor() : library.highCompressor(level);
    decompressor = library.safeDecompressor();
  }

  @Override
  public byte[] compress(byte[] bytes) {
    int blocks = bytes.length / BLOCK_BYTES + 1;
    int largestBlock =
        Integer.BYTES + compressor.maxCompressedLength(Math.min(bytes.length, BLOCK_BYTES));
    byte[] out = work.atLeast(HEADER.length + blocks * largestBlock + Integer.BYTES);
    ByteBuffer frame = ByteBuffer.wrap(out).order(ByteOrder.LITTLE_ENDIAN).put(HEADER);
    for (int start = 0; start < bytes.length; start += BLOCK_BYTES) {
      int length = Math.min(BLOCK_BYTES, bytes.length - start);
      int target = frame.position() + Integer.BYTES;
      int compressed = compressor.compress(bytes, start, length, out, target);
      if (compressed < length) {
        frame.putInt(compressed).position(target + compressed);
      } else {
        frame.putInt(length | STORED).put(bytes, start, length);
      }
    }
    return work.copy(frame.putInt(END_MARK).position());
  }

  @Override
  public byte[] decompress(byte[] bytes) {
    ByteBuffer frame =
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(HEADER.length);
    int end = 0;
    for (int block = frame.getInt(); block != END_MARK; block = frame.getInt()) {
      int length = block & ~STORED;
      byte[] out = work.atLeast(end + BLOCK_BYTES);
      if ((block & STORED) != 0) {
        frame.get(out, end, length);
        end += length;
      } else {
        end += decompressor.decompress(bytes, frame.position(), length, out, end, BLOCK_BYTES);
        frame.position(frame.position() + length);
      }
    }
    return work.copy(end);
  }
}
