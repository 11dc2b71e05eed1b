package dev.bakeoff.process.linux;

import com.sun.jna.Native;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Keeps a thread on chosen CPUs. */
public final class Affinity {
  /** The most CPUs that a Linux kernel can be built for. */
  public static final int MOST_CPUS = 8192;

  private static final long MASK_BYTES = MOST_CPUS / Byte.SIZE;
  private static final int THIS_THREAD = 0;

  static {
    Native.register(Affinity.class, Libc.LIBRARY);
  }

  private Affinity() {}

  private static native int sched_setaffinity(int thread, long bytes, long[] mask);

  private static native int sched_getaffinity(int thread, long bytes, long[] mask);

  /** Pins the calling thread, and returns whether it got every one of these CPUs. */
  public static boolean pinThisThread(BitSet cpus) {
    long[] mask = Arrays.copyOf(cpus.toLongArray(), MOST_CPUS / Long.SIZE);
    // The kernel silently drops the CPUs that it cannot give, so the mask is read back.
    return sched_setaffinity(THIS_THREAD, MASK_BYTES, mask) == 0
        && sched_getaffinity(THIS_THREAD, MASK_BYTES, mask) == 0
        && BitSet.valueOf(mask).equals(cpus);
  }

  /** Whether a thread can be pinned to these CPUs. It is tried on a thread that then ends. */
  public static boolean areAvailable(BitSet cpus) {
    return CompletableFuture.supplyAsync(
            () -> pinThisThread(cpus), task -> new Thread(task).start())
        .join();
  }

  /**
   * Pins a thread of another process to one of the CPUs that it may use. It does nothing where the
   * system does not allow it, since pinning only narrows the intervals.
   *
   * @param choice counts through those CPUs, so that equal choices give the same one
   */
  public static void pinToOne(int thread, int choice) {
    long[] allowed = new long[MOST_CPUS / Long.SIZE];
    if (sched_getaffinity(thread, MASK_BYTES, allowed) == 0) {
      int[] cpus = BitSet.valueOf(allowed).stream().toArray();
      int cpu = cpus[choice % cpus.length];
      long[] chosen = new long[allowed.length];
      chosen[cpu / Long.SIZE] = 1L << (cpu % Long.SIZE);
      sched_setaffinity(thread, MASK_BYTES, chosen);
    }
  }

  /** Gives the calling thread's CPUs to each of these threads that has the same as a pinned one. */
  public static void unpin(int pinned, List<Integer> threads) {
    long[] pin = maskOf(pinned);
    long[] own = maskOf(THIS_THREAD);
    for (int thread : threads) {
      if (Arrays.equals(maskOf(thread), pin)) {
        sched_setaffinity(thread, MASK_BYTES, own);
      }
    }
  }

  /** It is empty if the thread is gone. */
  private static long[] maskOf(int thread) {
    long[] mask = new long[MOST_CPUS / Long.SIZE];
    sched_getaffinity(thread, MASK_BYTES, mask);
    return mask;
  }
}
