package dev.bakeoff.kind.format.codec;

import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;

/** Compresses whole messages. */
public interface Compressor {
  byte[] compress(byte[] bytes) throws IOException;

  byte[] decompress(byte[] bytes) throws IOException;

  /** One built-in compressor, with its library's range of levels and its default. */
  record Algorithm(
      String name,
      String library,
      int lowest,
      int highest,
      int usual,
      IntFunction<Compressor> create) {}

  List<Algorithm> ALL =
      List.of(
          new Algorithm("gzip", "", 0, 9, 6, level -> DeflateCompressor.gzip(level)),
          new Algorithm("zlib", "", 0, 9, 6, level -> DeflateCompressor.zlib(level)),
          new Algorithm("zstd", "zstd-jni", -7, 22, 3, level -> new Compressors.Zstandard(level)),
          new Algorithm("lz4", "lz4-java", 0, 12, 0, level -> new Lz4Frames(level)),
          new Algorithm("snappy", "snappy-java", 0, 0, 0, level -> new Compressors.RawSnappy()),
          new Algorithm("brotli", "brotli4j", 0, 11, 11, level -> new Compressors.Brotli(level)));

  /** A compressor at a level. */
  record Choice(Algorithm algorithm, int level) {
    /** Reads {@code zstd} or {@code zstd:19}. */
    public static Choice parse(String text) {
      String[] parts = text.split(":", 2);
      List<String> names = ALL.stream().map(Algorithm::name).toList();
      Algorithm algorithm =
          ALL.stream()
              .filter(each -> each.name.equals(parts[0]))
              .findFirst()
              .orElseThrow(
                  () ->
                      new BadInput(
                          "--compress: '"
                              + parts[0]
                              + "' is not one of "
                              + String.join(", ", names)));
      int level =
          parts.length == 1
              ? algorithm.usual
              : parts[1].matches("-?\\d{1,3}") ? Integer.parseInt(parts[1]) : Integer.MAX_VALUE;
      if (level < algorithm.lowest || level > algorithm.highest) {
        throw new BadInput(
            "--compress "
                + text
                + ": "
                + algorithm.name
                + (algorithm.highest == 0
                    ? " has no levels"
                    : " has levels " + algorithm.lowest + " to " + algorithm.highest));
      }
      return new Choice(algorithm, level);
    }
  }
}
