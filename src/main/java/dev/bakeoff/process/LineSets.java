package dev.bakeoff.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares two files' lines in any order, without holding them. Lines are hashed into buckets; only
 * lines in buckets whose sums differ are then counted one by one.
 */
final class LineSets {
  private static final int BUCKETS = 1 << 16;
  private static final int MOST_LINES_COUNTED = 100_000;
  private static final int PREVIEW_BYTES = 70;

  private LineSets() {}

  private interface LineVisitor {
    void visit(long hash, byte[] preview, int previewLength);
  }

  /** How often a line stands in the expected output and in the actual one. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Counts(String preview, long[] times) {}

  static Optional<String> firstDifference(Path expected, Path actual) throws IOException {
    long[] sums = new long[BUCKETS];
    long lines =
        scan(expected, (hash, preview, length) -> sums[bucket(hash)] += hash)
            + scan(actual, (hash, preview, length) -> sums[bucket(hash)] -= hash);
    BitSet suspects = new BitSet();
    IntStream.range(0, BUCKETS)
        .filter(bucket -> sums[bucket] != 0)
        .limit(Math.max(1, MOST_LINES_COUNTED / (1 + lines / BUCKETS)))
        .forEach(suspects::set);
    if (suspects.isEmpty()) {
      return Optional.empty();
    }
    Map<Long, Counts> counts = new HashMap<>();
    for (int side : new int[] {0, 1}) {
      scan(
          side == 0 ? expected : actual,
          (hash, preview, length) -> {
            if (suspects.get(bucket(hash))) {
              counts.computeIfAbsent(
                      hash, key -> new Counts(new String(preview, 0, length, UTF_8), new long[2]))
                  .times[side]++;
            }
          });
    }
    return Optional.of(
        Stream.of(first(counts, 0, "missing: "), first(counts, 1, "  extra: "))
            .flatMap(Optional::stream)
            .collect(joining("\n")));
  }

  private static Optional<String> first(Map<Long, Counts> counts, int side, String label) {
    return counts.values().stream()
        .filter(line -> line.times[side] > line.times[1 - side])
        .map(Counts::preview)
        .min(Comparator.naturalOrder())
        .map(line -> label + (line.isEmpty() ? "(an empty line)" : SameOutput.visible(line)));
  }

  private static int bucket(long hash) {
    return (int) (hash >>> 48);
  }

  private static long scan(Path file, LineVisitor visitor) throws IOException {
    byte[] buffer = new byte[1 << 16];
    byte[] preview = new byte[PREVIEW_BYTES];
    long lines = 0;
    long hash = 1;
    int length = 0;
    try (InputStream in = Files.newInputStream(file)) {
      for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
        for (int i = 0; i < count; i++) {
          if (buffer[i] == '\n') {
            visitor.visit(mix(hash), preview, length);
            lines++;
            hash = 1;
            length = 0;
          } else {
            hash = Long.rotateLeft((hash + (buffer[i] & 0xFF) + 1) * 0x9E3779B97F4A7C15L, 29);
            if (length < PREVIEW_BYTES) {
              preview[length++] = buffer[i];
            }
          }
        }
      }
    }
    if (length > 0) {
      visitor.visit(mix(hash), preview, length);
    }
    return lines + 1;
  }

  /** Spreads the bits, so that different sets of lines do not add up alike. */
  private static long mix(long hash) {
    return new SplittableRandom(hash).nextLong();
  }
}
