package dev.bakeoff.process.linux;

import com.sun.jna.Native;
import java.util.Arrays;
import java.util.BitSet;
import java.util.concurrent.CompletableFuture;

/** Keeps a thread on chosen CPUs. */
public final class Affinity {
  /** The most CPUs that a Linux kernel can be built for. */
  public static final int MOST_CPUS = 8192;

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
    long bytes = MOST_CPUS / Byte.SIZE;
    // The kernel silently drops the CPUs that it cannot give, so the mask is read back.
    return sched_setaffinity(THIS_THREAD, bytes, mask) == 0
        && sched_getaffinity(THIS_THREAD, bytes, mask) == 0
        && BitSet.valueOf(mask).equals(cpus);
  }

  /** Whether a thread can be pinned to these CPUs. It is tried on a thread that then ends. */
  public static boolean areAvailable(BitSet cpus) {
    return CompletableFuture.supplyAsync(
            () -> pinThisThread(cpus), task -> new Thread(task).start())
        .join();
  }
}
