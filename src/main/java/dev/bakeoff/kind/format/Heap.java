package dev.bakeoff.kind.format;

import dev.bakeoff.process.Memory;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The heap of a case's JVM workers, and the flags that go with it. */
record Heap(long mebibytes) {
  private static final long SMALLEST = 256;
  private static final long BESIDE_THE_HEAP = 128;
  private static final double MOST_OF_MEMORY = 0.6;

  // msgpack-core needs these for its fast buffers.
  private static final String OPEN_BUFFERS = "--add-opens=java.base/java.nio=ALL-UNNAMED";
  private static final String OPEN_CHANNELS = "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED";

  /**
   * Room for the tree, a decoded copy and a library's own objects, and for buffers as they grow.
   */
  static Heap scaledTo(long treeBytes, long fileBytes) {
    long wanted =
        (long) Math.ceil((4.0 * treeBytes + 10.0 * fileBytes) / (1 << 20) / SMALLEST) * SMALLEST;
    return new Heap(
        Math.max(SMALLEST, Math.min(wanted, (long) (Memory.total() * MOST_OF_MEMORY / (1 << 20)))));
  }

  /** Reads {@code 2g} as Java does, or {@code 512MiB}. */
  static Heap parse(String text) {
    Matcher java = Pattern.compile("([\\d.]+)([mMgG])").matcher(text);
    double bytes =
        Quantities.amount(
            java.matches() ? java.group(1) + java.group(2).toUpperCase(Locale.ROOT) + "iB" : text,
            "B");
    if (!(bytes >= 16 << 20)) {
      throw new BadInput("'" + text + "' is not a size of 16m or more, such as 2g");
    }
    return new Heap((long) (bytes / (1 << 20)));
  }

  /** As {@link #parse} reads it. */
  @Override
  public String toString() {
    return mebibytes + "m";
  }

  /** The memory of a worker that is started {@link #forTiming}, which touches all its heap. */
  double workerBytes() {
    return (double) ((mebibytes + BESIDE_THE_HEAP) << 20);
  }

  /** A fixed heap makes fresh JVMs far more alike than G1's sizing does. */
  List<String> forTiming() {
    return List.of(
        "-XX:+UseSerialGC",
        "-Xms" + mebibytes + "m",
        "-Xmx" + mebibytes + "m",
        "-Xmn" + mebibytes / 2 + "m",
        "-XX:+AlwaysPreTouch",
        OPEN_BUFFERS,
        OPEN_CHANNELS);
  }

  /**
   * For a worker whose speed is not measured. On small data, the optimising compiler never pays.
   */
  List<String> forSizes() {
    return mebibytes > SMALLEST
        ? forTiming()
        : List.of(
            "-XX:+UseSerialGC",
            "-Xms" + mebibytes + "m",
            "-Xmx" + mebibytes + "m",
            "-XX:TieredStopAtLevel=1",
            OPEN_BUFFERS,
            OPEN_CHANNELS);
  }

  /** A heap that grows only as it must, so that its peak is close to the live data. */
  List<String> forMemory() {
    return List.of(
        "-XX:+UseSerialGC",
        "-Xms8m",
        "-Xmn4m",
        "-Xmx" + mebibytes + "m",
        "-XX:TieredStopAtLevel=1",
        OPEN_BUFFERS,
        OPEN_CHANNELS);
  }
}
