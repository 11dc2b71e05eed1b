package dev.bakeoff.process.linux;

import dev.bakeoff.process.ThreadTimes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells which runnable threads really compute. Continuing a process also wakes a parent that only
 * waits for it, and that parent may still be queueing for a CPU when the slice ends.
 */
final class BusyThreads {
  /** Threads that share a CPU may each sit a few slices out. */
  private static final long LEAST_NANOS = 4_000_000;

  private static final double LEAST_SHARE = 0.1;

  private final Map<String, Look> looks = new HashMap<>();

  private record Look(long allowedNanos, double cpuNanos, boolean busy) {}

  /** {@code threads} are folders of /proc, and {@code allowedNanos} is the trial's time so far. */
  long among(List<String> threads, long allowedNanos) {
    return threads.stream().filter(thread -> isBusy(thread, allowedNanos)).count();
  }

  private boolean isBusy(String thread, long allowedNanos) {
    Look last = looks.get(thread);
    if (last != null && allowedNanos - last.allowedNanos < LEAST_NANOS) {
      return last.busy;
    }
    double cpuNanos = ThreadTimes.of(thread).cpuSeconds() * 1e9;
    if (cpuNanos == 0) {
      // Where the kernel does not tell, it is safer to leave a command all its CPUs.
      return true;
    }
    boolean busy =
        last != null
            && cpuNanos - last.cpuNanos >= LEAST_SHARE * (allowedNanos - last.allowedNanos);
    looks.put(thread, new Look(allowedNanos, cpuNanos, busy));
    return busy;
  }
}
