package dev.bakeoff.format.codec;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.decoder.Decoder;
import com.aayushatharva.brotli4j.encoder.Encoder;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.Inflater;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import net.jpountz.xxhash.XXHashFactory;
import org.xerial.snappy.Snappy;

/** The built-in compressors, each writing what its format's usual tools read. */
final class Compressors {
  private static final int CHUNK_BYTES = 1 << 13;

  private Compressors() {}

  static final class Gzip implements Compressor {
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    private final int level;

    Gzip(int level) {
      this.level = level;
    }

    @Override
    public byte[] compress(byte[] bytes) throws IOException {
      buffer.reset();
      try (OutputStream out =
          new GZIPOutputStream(buffer, CHUNK_BYTES) {
            {
              def.setLevel(level);
            }
          }) {
        out.write(bytes);
      }
      return buffer.toByteArray();
    }

    @Override
    public byte[] decompress(byte[] bytes) throws IOException {
      return drain(new GZIPInputStream(new ByteArrayInputStream(bytes), CHUNK_BYTES), buffer);
    }
  }

  private static byte[] drain(InputStream in, ByteArrayOutputStream buffer) throws IOException {
    buffer.reset();
    try (in) {
      in.transferTo(buffer);
    }
    return buffer.toByteArray();
  }

  static final class Zlib implements Compressor {
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    private final byte[] chunk = new byte[CHUNK_BYTES];
    private final Inflater inflater = new Inflater();
    private final Deflater deflater;

    Zlib(int level) {
      deflater = new Deflater(level);
    }

    @Override
    public byte[] compress(byte[] bytes) {
      buffer.reset();
      deflater.reset();
      deflater.setInput(bytes);
      deflater.finish();
      while (!deflater.finished()) {
        buffer.write(chunk, 0, deflater.deflate(chunk));
      }
      return buffer.toByteArray();
    }

    @Override
    public byte[] decompress(byte[] bytes) throws IOException {
      buffer.reset();
      inflater.reset();
      inflater.setInput(bytes);
      try {
        while (!inflater.finished()) {
          buffer.write(chunk, 0, inflater.inflate(chunk));
        }
      } catch (DataFormatException e) {
        throw new IOException(e);
      }
      return buffer.toByteArray();
    }
  }

  static final class Zstandard implements Compressor {
    private final ZstdDecompressCtx decompressor = new ZstdDecompressCtx();
    private final ZstdCompressCtx compressor;

    Zstandard(int level) {
      compressor = new ZstdCompressCtx().setLevel(level);
    }

    @Override
    public byte[] compress(byte[] bytes) {
      return compressor.compress(bytes);
    }

    @Override
    public byte[] decompress(byte[] bytes) {
      return decompressor.decompress(bytes, (int) Zstd.getFrameContentSize(bytes));
    }
  }

  /** The frame format. Levels from 1 use the high-compression mode. */
  static final class Lz4 implements Compressor {
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    private final LZ4Compressor compressor;

    Lz4(int level) {
      compressor =
          level == 0
              ? LZ4Factory.fastestInstance().fastCompressor()
              : LZ4Factory.fastestInstance().highCompressor(level);
    }

    @Override
    public byte[] compress(byte[] bytes) throws IOException {
      buffer.reset();
      try (OutputStream out =
          new LZ4FrameOutputStream(
              buffer,
              LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB,
              -1,
              compressor,
              XXHashFactory.fastestInstance().hash32(),
              LZ4FrameOutputStream.FLG.Bits.BLOCK_INDEPENDENCE)) {
        out.write(bytes);
      }
      return buffer.toByteArray();
    }

    @Override
    public byte[] decompress(byte[] bytes) throws IOException {
      return drain(new LZ4FrameInputStream(new ByteArrayInputStream(bytes)), buffer);
    }
  }

  static final class RawSnappy implements Compressor {
    @Override
    public byte[] compress(byte[] bytes) throws IOException {
      return Snappy.compress(bytes);
    }

    @Override
    public byte[] decompress(byte[] bytes) throws IOException {
      return Snappy.uncompress(bytes);
    }
  }

  static final class Brotli implements Compressor {
    private final Encoder.Parameters parameters;

    Brotli(int level) {
      Brotli4jLoader.ensureAvailability();
      parameters = new Encoder.Parameters().setQuality(level);
    }

    @Override
    public byte[] compress(byte[] bytes) throws IOException {
      return Encoder.compress(bytes, parameters);
    }

    @Override
    public byte[] decompress(byte[] bytes) throws IOException {
      return Decoder.decompress(bytes).getDecompressedData();
    }
  }
}
