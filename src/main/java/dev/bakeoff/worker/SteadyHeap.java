package dev.bakeoff.worker;

import dev.bakeoff.process.Memory;
import dev.bakeoff.text.Amounts;
import java.util.List;

/**
 * The heap of a JVM that is timed: it is touched at the start, and grows as the live data needs.
 *
 * <p>Left alone, the collector spends a JVM's first seconds enlarging the heap so as to run less
 * often. Each new page costs a fault, which a long run pays only once. In a short trial on a
 * virtual machine, those faults can be nearly all the time of a call that allocates.
 *
 * <p>The collector and the largest heap stay the JVM's own choice, as they are under JMH.
 */
public final class SteadyHeap {
  /** With half of this, G1 collects so often that allocating is measurably slower. */
  private static final double USUAL_BYTES = 256 << 20;

  private static final double MOST_OF_MEMORY = 1.0 / 16;
  private static final double BYTES_BESIDE_THE_HEAP = 64 << 20;

  private SteadyHeap() {}

  /** These go before the user's own flags, which then win. */
  public static List<String> flags() {
    return List.of(
        "-XX:+UnlockExperimentalVMOptions",
        "-XX:+AlwaysPreTouch",
        // Unlike -Xms, a share gives way to a smaller -Xmx of the user's.
        "-XX:InitialRAMPercentage=" + Amounts.fixed(100 * heapBytes() / Memory.total(), 4),
        // It has about three times the live data, or G1 would mark without a rest. It never
        // shrinks.
        "-XX:MinHeapFreeRatio=70",
        "-XX:MaxHeapFreeRatio=100",
        // G1 cannot be told not to grow for speed, but it can do so seldom, and by one region.
        "-XX:GCTimeRatio=1",
        "-XX:G1ExpandByPercentOfAvailable=0",
        // The parallel collector would use that ratio to shrink its young generation.
        "-XX:-UseAdaptiveSizePolicy");
  }

  /** The least memory that a JVM takes with these flags. */
  public static double workerBytes() {
    return heapBytes() + BYTES_BESIDE_THE_HEAP;
  }

  private static double heapBytes() {
    return Math.min(USUAL_BYTES, MOST_OF_MEMORY * Memory.total());
  }
}
