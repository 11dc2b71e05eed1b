package dev.bakeoff.process.cleanup;

import dev.bakeoff.process.Proc;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * Tells the processes that a trial really left running from those that are about to end anyway,
 * such as the reader in bash's {@code >(...)}.
 */
public final class Leftovers {
  private static final long LOOK_NANOS = 1_000_000;
  private static final int FEWEST_LOOKS = 3;
  private static final int MOST_LOOKS = 200;

  /** A process that only has to exit needs less CPU time than this. */
  private static final double WORKING_SECONDS = 0.003;

  /**
   * Python's multiprocessing and joblib start these helpers, which end once their parent has. An
   * interpreter needs so much CPU time to exit that only its command line tells it from real work.
   */
  private static final List<String> HELPERS =
      List.of(
          "from multiprocessing.resource_tracker import main",
          "from multiprocessing.semaphore_tracker import main",
          "from multiprocessing.forkserver import main",
          "loky.backend.resource_tracker import main");

  private static final int MOST_LOOKS_AT_HELPERS = 2000;

  private Leftovers() {}

  /**
   * The processes under {@code roots} that were really left running. It watches them until all have
   * ended, all are waiting, or one is clearly still working.
   */
  public static List<Integer> among(Supplier<List<Integer>> roots) {
    Map<Integer, Double> cpuAtFirst = new HashMap<>();
    Set<Integer> helpers = new HashSet<>();
    for (int look = 1; ; look++) {
      List<Integer> tops = roots.get();
      List<Integer> living = Proc.trees(tops).stream().filter(pid -> !Proc.isEnding(pid)).toList();
      // If a parent ended while the tree was being read, its child may have been reparented and
      // missed. So an empty tree counts only if the roots are unchanged.
      if (living.isEmpty() && (tops.isEmpty() || tops.equals(roots.get()))) {
        return living;
      }
      living.stream().filter(Leftovers::isHelper).forEach(helpers::add);
      List<Integer> others = living.stream().filter(pid -> !helpers.contains(pid)).toList();
      boolean working = false;
      boolean waiting = !others.isEmpty();
      for (int pid : others) {
        double cpu = Proc.exactCpuSeconds(pid);
        working |= cpu - cpuAtFirst.computeIfAbsent(pid, first -> cpu) > WORKING_SECONDS;
        waiting &= "ST".indexOf(Proc.state(pid)) >= 0;
      }
      int mostLooks = others.isEmpty() && !helpers.isEmpty() ? MOST_LOOKS_AT_HELPERS : MOST_LOOKS;
      if (working || (waiting && look >= FEWEST_LOOKS) || look >= mostLooks) {
        return living;
      }
      LockSupport.parkNanos(LOOK_NANOS);
    }
  }

  private static boolean isHelper(int pid) {
    return HELPERS.stream().anyMatch(Proc.read("/proc/" + pid + "/cmdline")::contains);
  }
}
