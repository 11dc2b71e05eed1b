package dev.bakeoff.kind.format.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import net.jpountz.lz4.LZ4FrameInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressorsTest {
  private static Compressor create(String name) {
    Compressor.Choice choice = Compressor.Choice.parse(name);
    return choice.algorithm().create().apply(choice.level());
  }

  /** Bytes that compress and bytes that do not, at lengths around those of blocks and buffers. */
  private static List<byte[]> messages() {
    List<byte[]> messages = new ArrayList<>();
    Random random = new Random(1);
    for (int length : new int[] {0, 1, 8192, 65_535, 65_536, 65_537, 200_000, 12}) {
      for (int alphabet : new int[] {4, 256}) {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
          bytes[i] = (byte) random.nextInt(alphabet);
        }
        messages.add(bytes);
      }
    }
    return messages;
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "gzip:0", "zlib", "zstd", "lz4", "lz4:4", "snappy", "brotli:1"})
  void keptBuffersNeverLeakIntoAnotherMessage(String name) throws IOException {
    Compressor compressor = create(name);
    List<byte[]> compressed = new ArrayList<>();
    for (byte[] message : messages()) {
      compressed.add(compressor.compress(message));
    }
    List<byte[]> back = new ArrayList<>();
    for (byte[] bytes : compressed) {
      back.add(compressor.decompress(bytes));
    }
    assertThat(back).containsExactlyElementsOf(messages());
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "zlib", "lz4", "lz4:4"})
  void theLibrariesOwnStreamsReadTheFrames(String name) throws IOException {
    Compressor compressor = create(name);
    for (byte[] message : messages()) {
      InputStream bytes = new ByteArrayInputStream(compressor.compress(message));
      try (InputStream in =
          switch (name) {
            case "gzip" -> new GZIPInputStream(bytes);
            case "zlib" -> new InflaterInputStream(bytes);
            default -> new LZ4FrameInputStream(bytes);
          }) {
        assertThat(in.readAllBytes()).isEqualTo(message);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "zlib", "zstd", "lz4", "snappy"})
  void aSmallMessageAllocatesLittleMoreThanItsResults(String name) throws IOException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Compressor compressor = create(name);
    byte[] message = "{\"id\":1,\"name\":\"Alice\"}".getBytes(UTF_8);
    compressor.decompress(compressor.compress(message));
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 1000; i++) {
      compressor.decompress(compressor.compress(message));
    }
    assertThat((threads.getCurrentThreadAllocatedBytes() - before) / 1000).isLessThan(500);
  }

  @Test
  void lz4LevelOneIsTheFastMode() throws IOException {
    byte[] message = messages().get(4);
    byte[] fast = create("lz4").compress(message);
    assertThat(create("lz4:1").compress(message)).isEqualTo(fast);
    assertThat(create("lz4:3").compress(message).length).isLessThan(fast.length);
  }
}
