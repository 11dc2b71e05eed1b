package dev.bakeoff.trial;

import dev.bakeoff.text.Excerpts;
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

/**
 * Compares two files' lines in any order, without holding them. Lines are hashed into buckets; only
 * lines in buckets whose sums differ are then counted one by one.
 */
final class LineSets {
  private static final int BUCKETS = 1 << 16;
  private static final int MOST_LINES_COUNTED = 100_000;
  private static final int PREVIEW_BYTES = 70;
  private static final int LONGEST_LINE_COMPARED = 1 << 26;

  private LineSets() {}

  private interface LineVisitor {
    void visit(long hash, long start, long length);
  }

  /** Where a line was first seen, and how often it stands in the expected and the actual output. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Counts(Path file, long start, long length, long[] times) {
    byte[] read(int most) throws IOException {
      return SameOutput.read(file, start, (int) Math.min(length, most));
    }
  }

  static Optional<String> firstDifference(Path expected, Path actual) throws IOException {
    long[] sums = new long[BUCKETS];
    long lines =
        scan(expected, (hash, start, length) -> sums[bucket(hash)] += hash)
            + scan(actual, (hash, start, length) -> sums[bucket(hash)] -= hash);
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
      Path file = side == 0 ? expected : actual;
      scan(
          file,
          (hash, start, length) -> {
            if (suspects.get(bucket(hash))) {
              counts.computeIfAbsent(hash, key -> new Counts(file, start, length, new long[2]))
                  .times[side]++;
            }
          });
    }
    return Optional.of(describe(first(counts, 0), first(counts, 1)));
  }

  /** It is equal for files with the same lines in any order. */
  static String digest(Path file) throws IOException {
    long[] sum = {0};
    scan(file, (hash, start, length) -> sum[0] += hash);
    return Long.toHexString(sum[0]);
  }

  /** The first line that stands more often on this side than on the other. */
  private static Optional<Counts> first(Map<Long, Counts> counts, int side) {
    return counts.values().stream()
        .filter(line -> line.times[side] > line.times[1 - side])
        .min(Comparator.comparingLong(Counts::start));
  }

  private static String describe(Optional<Counts> missing, Optional<Counts> extra)
      throws IOException {
    if (missing.isEmpty() || extra.isEmpty()) {
      return missing.isPresent()
          ? "missing: " + preview(missing.get())
          : "  extra: " + preview(extra.orElseThrow());
    }
    return Excerpts.difference(
        "missing: ", missing.get().read(LONGEST_LINE_COMPARED),
        "  extra: ", extra.get().read(LONGEST_LINE_COMPARED));
  }

  private static String preview(Counts line) throws IOException {
    return line.length == 0
        ? "(an empty line)"
        : Excerpts.visible(line.read(PREVIEW_BYTES)) + (line.length > PREVIEW_BYTES ? "…" : "");
  }

  private static int bucket(long hash) {
    return (int) (hash >>> 48);
  }

  private static long scan(Path file, LineVisitor visitor) throws IOException {
    byte[] buffer = new byte[1 << 16];
    long lines = 0;
    long hash = 1;
    long start = 0;
    long length = 0;
    try (InputStream in = Files.newInputStream(file)) {
      for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
        for (int i = 0; i < count; i++) {
          if (buffer[i] == '\n') {
            visitor.visit(mix(hash), start, length);
            lines++;
            hash = 1;
            start += length + 1;
            length = 0;
          } else {
            hash = Long.rotateLeft((hash + (buffer[i] & 0xFF) + 1) * 0x9E3779B97F4A7C15L, 29);
            length++;
          }
        }
      }
    }
    if (length > 0) {
      visitor.visit(mix(hash), start, length);
    }
    return lines + 1;
  }

  /** Spreads the bits, so that different sets of lines do not add up alike. */
  private static long mix(long hash) {
    return new SplittableRandom(hash).nextLong();
  }
}
