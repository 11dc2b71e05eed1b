package dev.bakeoff.process.linux;

import dev.bakeoff.process.Proc;
import java.util.BitSet;

/** Keeps a thread of another process on one CPU. */
public final class OneCpu {
  private static final int MASK_WORDS = 16;

  private OneCpu() {}

  /**
   * Pins the process's threads of this name to one of the CPUs that they may use. It does nothing
   * where the system does not allow it, since pinning only narrows the intervals.
   *
   * @param choice counts through those CPUs, so that equal choices give the same one
   */
  public static void pin(int pid, String threadName, int choice) {
    String tasks = "/proc/" + pid + "/task";
    try {
      for (String thread : Proc.list(tasks)) {
        if (Proc.read(tasks + "/" + thread + "/comm").strip().equals(threadName)) {
          pin(Integer.parseInt(thread), choice);
        }
      }
    } catch (LinkageError noNativeAccess) {
      // The thread runs wherever the system puts it, as do its rivals'.
    }
  }

  private static void pin(int thread, int choice) {
    long[] allowed = new long[MASK_WORDS];
    if (call("sched_getaffinity", thread, allowed) == 0) {
      int[] cpus = BitSet.valueOf(allowed).stream().toArray();
      int cpu = cpus[choice % cpus.length];
      long[] chosen = new long[MASK_WORDS];
      chosen[cpu / Long.SIZE] = 1L << (cpu % Long.SIZE);
      call("sched_setaffinity", thread, chosen);
    }
  }

  private static int call(String function, int thread, long[] mask) {
    return Libc.LIBRARY
        .getFunction(function)
        .invokeInt(new Object[] {thread, (long) MASK_WORDS * Long.BYTES, mask});
  }
}
