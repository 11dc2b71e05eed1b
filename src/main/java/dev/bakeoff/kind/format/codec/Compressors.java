package dev.bakeoff.kind.format.codec;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.decoder.Decoder;
import com.aayushatharva.brotli4j.encoder.Encoder;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import java.io.IOException;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;

/** The compressors whose libraries write a whole message in one call. */
final class Compressors {
  private Compressors() {}

  static final class Zstandard implements Compressor {
    private final WorkBuffer work = new WorkBuffer();
    private final ZstdDecompressCtx decompressor = new ZstdDecompressCtx();
    private final ZstdCompressCtx compressor;

    Zstandard(int level) {
      compressor = new ZstdCompressCtx().setLevel(level);
    }

    @Override
    public byte[] compress(byte[] bytes) {
      byte[] out = work.atLeast((int) Zstd.compressBound(bytes.length));
      return work.copy(compressor.compress(out, bytes));
    }

    @Override
    public byte[] decompress(byte[] bytes) {
      return decompressor.decompress(bytes, (int) Zstd.getFrameContentSize(bytes));
    }
  }

  static final class RawSnappy implements Compressor {
    private final WorkBuffer work = new WorkBuffer();

    RawSnappy() {
      try {
        // The first call loads the native library.
        Snappy.maxCompressedLength(0);
      } catch (SnappyError e) {
        throw new LinkageError(e.getMessage(), e);
      }
    }

    @Override
    public byte[] compress(byte[] bytes) throws IOException {
      byte[] out = work.atLeast(Snappy.maxCompressedLength(bytes.length));
      return work.copy(Snappy.compress(bytes, 0, bytes.length, out, 0));
    }

    @Override
    public byte[] decompress(byte[] bytes) throws IOException {
      return Snappy.uncompress(bytes);
    }
  }

  /** Brotli's encoder and decoder cannot be reset, so each call makes its own. */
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
