package dev.bakeoff.process;

import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * What Linux tells of all the threads that are on a CPU or queueing for one. Elsewhere none are.
 */
public final class RunQueue {
  /** Long enough for a thread that has just handed over to Bakeoff to fall asleep. */
  private static final long SETTLING_NANOS = 100_000;

  /** A command's own threads and pipes queue for less than this share of its time, as a rule. */
  private static final double MOST_QUEUEING = 0.1;

  private RunQueue() {}

  /**
   * Starts to watch one whole trial. The supplier tells, once that has ended, whether threads
   * queued for a CPU meanwhile, on a machine that other programs kept busy. The count is of the
   * whole machine, so it misses no thread or child that has ended, and a sleep adds nothing to it.
   */
  public static BooleanSupplier watch() {
    boolean crowdedAtStart = isCrowded();
    double before = queuedSeconds();
    long start = System.nanoTime();
    return () ->
        queuedSeconds() - before > MOST_QUEUEING * (System.nanoTime() - start) / 1e9
            && (crowdedAtStart || isCrowded());
  }

  /** The first line of /proc/pressure/cpu ends with "total=" and the microseconds. */
  private static double queuedSeconds() {
    String line = Proc.read("/proc/pressure/cpu").lines().findFirst().orElse("total=0");
    return Long.parseLong(line.substring(line.lastIndexOf('=') + 1)) / 1e6;
  }

  /** Whether other programs keep the machine busy at this moment. Ask while no trial is at work. */
  public static boolean isCrowded() {
    return othersWant(Math.max(1, Machine.busyCores()));
  }

  /** Whether any other program wants a CPU at this moment, however many the machine has. */
  public static boolean hasOthers() {
    return othersWant(1);
  }

  private static boolean othersWant(double cpus) {
    // Each of these looks costs more than the one before, and a quiet machine needs only the first.
    if (runnable() <= 1) {
      return false;
    }
    LockSupport.parkNanos(SETTLING_NANOS);
    int all = runnable();
    return all - 1 >= cpus && all - Proc.runnableThreads(Proc.self()).size() >= cpus;
  }

  /** The fourth field of /proc/loadavg is "runnable/all". */
  private static int runnable() {
    List<String> fields = Proc.words(Proc.read("/proc/loadavg").replace('/', ' '));
    return fields.size() < 4 ? 0 : Integer.parseInt(fields.get(3));
  }
}
