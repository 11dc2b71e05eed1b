package dev.bakeoff.profile;

import dev.bakeoff.process.Background;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.linux.CpuClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Looks at the processes of the next trial while they run. What their threads and children waited
 * for, and what they had loaded, is gone when they end.
 */
final class ProcessWatch implements AutoCloseable {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(1);
  private static final int CPUS = Runtime.getRuntime().availableProcessors();

  /** How many threads were on a CPU or queueing for one. Queueing is no waiting. */
  private record Look(double second, int runnable, Set<Integer> pids) {}

  /** A process as it was when it had used {@code cpuSeconds}. */
  record Watched(String program, double cpuSeconds, boolean hasProfiler) {}

  private final Binaries binaries;
  private final Set<Integer> strangers = Set.copyOf(Proc.children(Proc.self()));
  private final List<Look> looks = new ArrayList<>();
  private final Map<Integer, Watched> processes = new HashMap<>();
  private final Map<Integer, Double> cpuAtLastMaps = new HashMap<>();
  private final Runnable stop;
  private List<Integer> roots = List.of();
  private double closedAt = Double.POSITIVE_INFINITY;

  ProcessWatch(Binaries binaries) {
    this.binaries = binaries;
    stop =
        Proc.read("/proc/self/stat").isEmpty()
            ? () -> {}
            : Background.repeat(BETWEEN_LOOKS, this::look);
  }

  private synchronized void look() {
    // A late look would take the programs with which Bakeoff reads the samples for the trial's.
    if (Double.isFinite(closedAt)) {
      return;
    }
    Set<Integer> pids = new HashSet<>();
    int runnable = runnable(pids);
    if (runnable == 0) {
      // The work may have passed from one process to another while they were looked at.
      roots = Proc.children(Proc.self()).stream().filter(pid -> !strangers.contains(pid)).toList();
      runnable = runnable(pids);
    }
    if (runnable > 0 || roots.stream().anyMatch(pid -> !Proc.isEnding(pid))) {
      looks.add(new Look(System.nanoTime() / 1e9, runnable, pids));
    }
  }

  /** Counts the threads that want a CPU, and adds their processes to {@code pids}. */
  private int runnable(Set<Integer> pids) {
    int count = 0;
    for (int pid : Proc.trees(roots)) {
      // V8's sampler wakes thousands of times a second, even while the program sleeps.
      List<String> threads =
          Proc.runnableThreads(pid).stream()
              .filter(each -> !Proc.read(each + "/comm").startsWith("v8:ProfEvntProc"))
              .toList();
      if (!threads.isEmpty()) {
        note(pid);
        pids.add(pid);
        // A JVM's compilers work beside the program, and are no part of its profile.
        count += threads.size() == 1 ? 1 : Math.max(1, withoutCompilers(threads));
      }
    }
    return count;
  }

  private static int withoutCompilers(List<String> threads) {
    return (int)
        threads.stream().filter(each -> !Proc.read(each + "/comm").contains(" Compiler")).count();
  }

  private void note(int pid) {
    double cpu = CpuClock.secondsOf(pid);
    Watched known = processes.get(pid);
    String program = Proc.name(pid);
    // Libraries are loaded early in a program, so the list of them is read less and less often.
    if (known == null
        || !known.program.equals(program)
        || cpu > 1.5 * cpuAtLastMaps.getOrDefault(pid, 0.0)) {
      List<String> loaded = binaries.addFrom(pid);
      cpuAtLastMaps.put(pid, cpu);
      if (known == null || !loaded.isEmpty()) {
        boolean hasProfiler = loaded.stream().anyMatch(AsyncProfiler::isItsOwn);
        known = new Watched(program, cpu, hasProfiler);
      }
    }
    processes.put(
        pid, new Watched(known.program, Math.max(cpu, known.cpuSeconds), known.hasProfiler));
  }

  /**
   * Those that were seen running in a trial that took {@code wallSeconds}, by their ids. The shell
   * that launched it had ended before then.
   */
  synchronized Map<Integer, Watched> processes(double wallSeconds) {
    Map<Integer, Watched> running = new HashMap<>();
    looks.stream()
        .filter(look -> look.second >= closedAt - wallSeconds)
        .forEach(look -> look.pids.forEach(pid -> running.put(pid, processes.get(pid))));
    return running;
  }

  /** How long nothing wanted a CPU, in a trial that took {@code wallSeconds}. */
  double waitingSeconds(double wallSeconds) {
    List<Look> within = within(wallSeconds);
    double waiting = 0;
    for (int i = 1; i < within.size(); i++) {
      Look before = within.get(i - 1);
      Look after = within.get(i);
      double gap = after.second - before.second;
      if (before.runnable == 0 && after.runnable == 0) {
        waiting += gap;
      } else if (before.runnable == 0 || after.runnable == 0) {
        // A look that comes late had queued behind the trial's own work.
        waiting += Math.min(gap, 2 * BETWEEN_LOOKS.toNanos() / 1e9) / 2;
      }
    }
    return waiting;
  }

  /** How many CPUs it would have kept busy on a quiet machine, while it was not waiting. */
  double parallelism(double wallSeconds) {
    return within(wallSeconds).stream()
        .filter(look -> look.runnable > 0)
        .mapToInt(look -> Math.min(CPUS, look.runnable))
        .average()
        .orElse(1);
  }

  /** The earlier looks saw the process while it was held before its start. */
  private synchronized List<Look> within(double wallSeconds) {
    double end = looks.isEmpty() ? 0 : looks.get(looks.size() - 1).second;
    return looks.stream().filter(look -> look.second >= end - wallSeconds).toList();
  }

  @Override
  public void close() {
    synchronized (this) {
      closedAt = System.nanoTime() / 1e9;
    }
    stop.run();
  }
}
