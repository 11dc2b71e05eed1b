package dev.bakeoff.process;

import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Linux's count of the threads that are on a CPU or queueing for one. Elsewhere it reads as 0. */
public final class RunQueue {
  /** Long enough for a thread that has just handed over to Bakeoff to fall asleep. */
  private static final long SETTLING_NANOS = 100_000;

  private RunQueue() {}

  /** Whether other programs keep the machine busy at this moment. Ask while no trial is at work. */
  public static boolean isCrowded() {
    // Each of these looks costs more than the one before, and a quiet machine needs only the first.
    if (runnable() <= 1) {
      return false;
    }
    LockSupport.parkNanos(SETTLING_NANOS);
    int all = runnable();
    double busy = Math.max(1, Machine.busyCores());
    return all - 1 >= busy && all - Proc.runnableThreads(Proc.self()).size() >= busy;
  }

  /** The fourth field of /proc/loadavg is "runnable/all". */
  private static int runnable() {
    List<String> fields = Proc.words(Proc.read("/proc/loadavg").replace('/', ' '));
    return fields.size() < 4 ? 0 : Integer.parseInt(fields.get(3));
  }
}
