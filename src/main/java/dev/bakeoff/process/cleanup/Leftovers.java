package dev.bakeoff.process.cleanup;

import dev.bakeoff.process.Proc;
import dev.bakeoff.process.ThreadTimes;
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
  private static final int MOST_LOOKS = 2000;

  // A process may work or sleep for this share of its trial's time, within these bounds, and still
  // count as just exiting. The reader of a pipe has its last buffer to deal with, for example.
  private static final double GRACE_SHARE = 0.1;
  private static final double LEAST_GRACE_SECONDS = 0.005;
  private static final double MOST_GRACE_SECONDS = 0.1;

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

  private Leftovers() {}

  /**
   * The processes under {@code roots} that were really left running. It watches them until all have
   * ended, or they have used up their grace. Time in a queue for a CPU is not counted, so that a
   * busy machine does not change the answer.
   */
  public static List<Integer> among(Supplier<List<Integer>> roots, double trialSeconds) {
    double grace =
        Math.max(LEAST_GRACE_SECONDS, Math.min(MOST_GRACE_SECONDS, GRACE_SHARE * trialSeconds));
    Map<Integer, Double> cpuSoFar = new HashMap<>();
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
      double worked = 0;
      boolean asleep = !others.isEmpty();
      for (int pid : others) {
        double cpu = ThreadTimes.of("/proc/" + pid).cpuSeconds();
        worked += Math.max(0, cpu - cpuSoFar.getOrDefault(pid, cpu));
        cpuSoFar.put(pid, cpu);
        asleep &= "ST".indexOf(Proc.state(pid)) >= 0;
      }
      grace -= Math.max(worked, asleep ? LOOK_NANOS / 1e9 : 0);
      if (grace < 0 || look >= MOST_LOOKS) {
        return living;
      }
      LockSupport.parkNanos(LOOK_NANOS);
    }
  }

  private static boolean isHelper(int pid) {
    return HELPERS.stream().anyMatch(Proc.read("/proc/" + pid + "/cmdline")::contains);
  }
}
