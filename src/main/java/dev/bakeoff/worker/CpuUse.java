package dev.bakeoff.worker;

/**
 * How a slice, or a sum of slices, fared with the CPUs.
 *
 * @param cpuSeconds of the thread that made the calls
 * @param queuedSeconds how long other programs kept that thread from a CPU
 * @param mixedSeconds the time of the slices that did more than compute in that thread
 */
public record CpuUse(double cpuSeconds, double queuedSeconds, double mixedSeconds) {
  /** Other threads, or untimed work, may have this share of a slice that only computes. */
  private static final double MOST_OTHER_WORK = 0.1;

  /** Where the system does not tell. */
  static CpuUse unknown(double seconds) {
    return new CpuUse(Double.NaN, 0, seconds);
  }

  /** From what the system counted between the request for a slice and its answer. */
  static CpuUse of(Slice slice, WorkerProcess.Counts counts) {
    double seconds = slice.seconds();
    double cpu = counts.caller().cpuSeconds();
    if (cpu <= 0 && counts.processCpuSeconds() <= 0) {
      return unknown(seconds);
    }
    double others = Math.max(0, counts.processCpuSeconds() - cpu);
    // The thread may have queued behind the worker's other threads for as long as they ran. It also
    // queues before it reads its clock, so no more counts than the calls spent off the CPU.
    double queued = Math.min(counts.caller().queuedSeconds() - others, seconds - cpu);
    // A worker sleeps once after its answer, to wait for the next request.
    boolean mixed =
        counts.sleeps() > 1 || others + slice.secondsInAll() - seconds > MOST_OTHER_WORK * seconds;
    return new CpuUse(Math.min(cpu, seconds), Math.max(0, queued), mixed ? seconds : 0);
  }

  /**
   * The same for calls that alternate with untimed computing of about their own length. Queueing
   * strikes both alike, so the calls get their share of it.
   */
  static CpuUse sharedOut(Slice slice, WorkerProcess.Counts counts) {
    double inAll = slice.secondsInAll();
    CpuUse all = of(new Slice(slice.calls(), inAll, inAll, slice.allocatedBytes()), counts);
    double share = inAll > 0 ? slice.seconds() / inAll : 1;
    return new CpuUse(all.cpuSeconds * share, all.queuedSeconds * share, all.mixedSeconds * share);
  }

  CpuUse plus(CpuUse other) {
    return new CpuUse(
        cpuSeconds + other.cpuSeconds,
        queuedSeconds + other.queuedSeconds,
        mixedSeconds + other.mixedSeconds);
  }
}
