package dev.bakeoff.format.codec;

import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;

/** Compresses whole messages. */
public interface Compressor {
  byte[] compress(byte[] bytes) throws IOException;

  byte[] decompress(byte[] bytes) throws IOException;

  /** One built-in compressor, with its library's range of levels and its default. */
  record Entry(
      String name,
      String library,
      int lowest,
      int highest,
      int usual,
      IntFunction<Compressor> create) {}

  List<Entry> ALL =
      List.of(
          new Entry("gzip", "", 0, 9, 6, level -> DeflateCompressor.gzip(level)),
          new Entry("zlib", "", 0, 9, 6, level -> DeflateCompressor.zlib(level)),
          new Entry("zstd", "zstd-jni", -7, 22, 3, level -> new Compressors.Zstandard(level)),
          new Entry("lz4", "lz4-java", 0, 12, 0, level -> new Lz4Frames(level)),
          new Entry("snappy", "snappy-java", 0, 0, 0, level -> new Compressors.RawSnappy()),
          new Entry("brotli", "brotli4j", 0, 11, 11, level -> new Compressors.Brotli(level)));

  /** A compressor at a level. */
  record Choice(Entry entry, int level) {
    /** Reads {@code zstd} or {@code zstd:19}. */
    public static Choice parse(String text) {
      String[] parts = text.split(":", 2);
      List<String> names = ALL.stream().map(Entry::name).toList();
      Entry entry =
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
              ? entry.usual
              : parts[1].matches("-?\\d{1,3}") ? Integer.parseInt(parts[1]) : Integer.MAX_VALUE;
      if (level < entry.lowest || level > entry.highest) {
        throw new BadInput(
            "--compress "
                + text
                + ": "
                + entry.name
                + (entry.highest == 0
                    ? " has no levels"
                    : " has levels " + entry.lowest + " to " + entry.highest));
      }
      return new Choice(entry, level);
    }
  }
}
