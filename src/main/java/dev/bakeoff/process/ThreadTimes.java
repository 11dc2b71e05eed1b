package dev.bakeoff.process;

import java.util.List;

/**
 * What Linux's scheduler has counted for one thread. All are 0 where it does not tell.
 *
 * @param queuedSeconds how long it was ready to run while its CPU ran something else
 */
public record ThreadTimes(double cpuSeconds, double queuedSeconds) {
  /** Reads them from the folder of a thread, or of a process's first thread, in /proc. */
  public static ThreadTimes of(String folder) {
    List<String> nanos = Proc.words(Proc.read(folder + "/schedstat"));
    return nanos.size() < 2
        ? new ThreadTimes(0, 0)
        : new ThreadTimes(Long.parseLong(nanos.get(0)) / 1e9, Long.parseLong(nanos.get(1)) / 1e9);
  }

  public ThreadTimes since(ThreadTimes before) {
    return new ThreadTimes(cpuSeconds - before.cpuSeconds, queuedSeconds - before.queuedSeconds);
  }
}
