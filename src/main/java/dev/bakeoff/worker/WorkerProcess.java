package dev.bakeoff.worker;

import dev.bakeoff.process.Proc;
import dev.bakeoff.process.linux.Affinity;
import java.util.List;
import java.util.OptionalDouble;

/**
 * The process that makes a worker's calls, as the system sees it. Nothing else knows its id. Where
 * that id is unknown, or there is no {@code /proc}, this tells nothing and changes nothing.
 */
final class WorkerProcess {
  /** No process has this id. */
  private static final int UNKNOWN = 0;

  private final int pid;
  private long childFaultsBefore;

  private WorkerProcess(int pid) {
    this.pid = pid;
  }

  /**
   * The process that a worker says it is. A script may have started it as a child, or in a
   * container, where ids mean something else. So the id counts only if Bakeoff's child leads to it.
   */
  static WorkerProcess claiming(long pid, int child) {
    return new WorkerProcess(Proc.trees(List.of(child)).contains((int) pid) ? (int) pid : UNKNOWN);
  }

  void ignoreChildrenSoFar() {
    childFaultsBefore = Proc.childFaults(pid);
  }

  /** A child's page faults are added to its parent's account when it is waited for. */
  boolean hasRunChildren() {
    return Proc.childFaults(pid) > childFaultsBefore;
  }

  boolean hasWorkedAlone() {
    return Proc.hasWorkedAlone(pid);
  }

  /** Keeps the thread that makes the calls on one CPU. Equal numbers choose the same one. */
  void pin(int choice) {
    if (pid != UNKNOWN) {
      Affinity.pinToOne(callingThread(), choice);
    }
  }

  private int callingThread() {
    String threads = "/proc/" + pid + "/task/";
    return Proc.list(threads).stream()
        .filter(id -> Proc.read(threads + id + "/comm").strip().equals(Protocol.THREAD_NAME))
        .map(Integer::valueOf)
        .findFirst()
        .orElse(pid);
  }

  OptionalDouble peakBytes() {
    long bytes = Proc.number(Proc.read("/proc/" + pid + "/status"), "VmHWM");
    return bytes > 0 ? OptionalDouble.of((double) bytes) : OptionalDouble.empty();
  }

  /** Sends SIGTERM. */
  void askToEnd() {
    if (pid != UNKNOWN) {
      ProcessHandle.of(pid).ifPresent(ProcessHandle::destroy);
    }
  }
}
