package dev.bakeoff.worker;

import dev.bakeoff.process.Proc;
import dev.bakeoff.process.ThreadTimes;
import dev.bakeoff.process.linux.Affinity;
import dev.bakeoff.process.linux.CpuClock;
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
  private final boolean hasSystemCalls;
  private final int socketsAtStart;
  private long childFaultsBefore;
  private int callingThread = UNKNOWN;
  private boolean pinned;

  /**
   * What the system has counted for it so far, or between two looks.
   *
   * @param caller the thread that makes the calls
   * @param sleeps how often that thread has given up its CPU to wait for something
   */
  record Counts(ThreadTimes caller, long sleeps, double processCpuSeconds) {
    Counts since(Counts before) {
      return new Counts(
          caller.since(before.caller),
          sleeps - before.sleeps,
          processCpuSeconds - before.processCpuSeconds);
    }
  }

  private WorkerProcess(int pid, boolean hasSystemCalls) {
    this.pid = pid;
    this.hasSystemCalls = hasSystemCalls && pid != UNKNOWN;
    socketsAtStart = Proc.openSockets(pid);
  }

  /**
   * The process that a worker says it is. A script may have started it as a child, or in a
   * container, where ids mean something else. So the id counts only if Bakeoff's child leads to it.
   *
   * @param hasSystemCalls whether Bakeoff can make Linux's, as only that system's launcher does
   */
  static WorkerProcess claiming(long pid, int child, boolean hasSystemCalls) {
    return new WorkerProcess(
        Proc.trees(List.of(child)).contains((int) pid) ? (int) pid : UNKNOWN, hasSystemCalls);
  }

  Counts counts() {
    if (!hasSystemCalls) {
      return new Counts(new ThreadTimes(0, 0), 0, 0);
    }
    String thread = "/proc/" + pid + "/task/" + callingThread();
    long sleeps = Proc.number(Proc.read(thread + "/status"), "voluntary_ctxt_switches");
    return new Counts(ThreadTimes.of(thread), sleeps, CpuClock.secondsOf(pid));
  }

  boolean isCallerRunnable() {
    return Proc.runnableThreads(pid).contains("/proc/" + pid + "/task/" + callingThread());
  }

  BatchWatch watchBatch() {
    return new BatchWatch(pid, callingThread());
  }

  /** The CPU time so far of its other threads, and of the programs that it has started. */
  double helpersCpuSeconds() {
    if (!hasSystemCalls) {
      return 0;
    }
    double seconds = -counts().caller.cpuSeconds();
    for (int each : Proc.trees(List.of(pid))) {
      seconds += CpuClock.secondsOf(each) + Proc.reapedCpuSeconds(each);
    }
    return seconds;
  }

  void ignoreChildrenSoFar() {
    childFaultsBefore = Proc.childFaults(pid);
  }

  /** A child's page faults are added to its parent's account when it is waited for. */
  boolean hasRunChildren() {
    return Proc.childFaults(pid) > childFaultsBefore;
  }

  boolean isConnected() {
    return hasSystemCalls
        && (!Proc.children(pid).isEmpty() || Proc.openSockets(pid) > socketsAtStart);
  }

  boolean hasWorkedAlone() {
    return Proc.hasWorkedAlone(pid);
  }

  /** Keeps the thread that makes the calls on one CPU. Equal numbers choose the same one. */
  void pin(int choice) {
    if (hasSystemCalls) {
      Affinity.pinToOne(callingThread(), choice);
      pinned = true;
    }
  }

  /** Also frees the threads and children that were started meanwhile, and inherited the pin. */
  void unpin() {
    if (pinned) {
      pinned = false;
      Affinity.unpin(
          callingThread(),
          Proc.trees(List.of(pid)).stream()
              .flatMap(each -> Proc.list("/proc/" + each + "/task").stream())
              .map(Integer::valueOf)
              .toList());
    }
  }

  private int callingThread() {
    if (callingThread == UNKNOWN) {
      callingThread = findCallingThread();
    }
    return callingThread;
  }

  private int findCallingThread() {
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
