package dev.bakeoff.profile;

import dev.bakeoff.model.Frame;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.RunContext;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The kernel's work in a worker's measured calls. A recording by the fine clock lacks it, so it is
 * counted and gets a line of its own. If it is much, the next round uses the timer, which sees the
 * functions that cause it.
 */
final class KernelTime {
  static final Frame FRAME = Frame.library("(kernel)", "");

  /** This share of the CPU time. The fine clock's own signals account for a few percent. */
  private static final double MUCH = 0.10;

  /** The rounds of a run in which some contender had much of it. */
  private static final class Rounds {
    private final Set<Integer> numbers = new HashSet<>();
  }

  private final Map<Long, Double> atBegin = new HashMap<>();
  private final Map<Long, Double> used = new HashMap<>();

  static boolean wasMuchBefore(RunContext context, int round) {
    return rounds(context).contains(round - 1);
  }

  static void note(RunContext context, int round, double kernelSeconds, double cpuSeconds) {
    if (kernelSeconds > MUCH * cpuSeconds) {
      rounds(context).add(round);
    }
  }

  private static Set<Integer> rounds(RunContext context) {
    return context.shared(Rounds.class, unused -> new Rounds()).numbers;
  }

  void begin(Set<Long> pids) {
    pids.forEach(pid -> atBegin.put(pid, Proc.systemSeconds(pid.intValue())));
  }

  void end() {
    atBegin.forEach(
        (pid, before) -> used.put(pid, Math.max(0, Proc.systemSeconds(pid.intValue()) - before)));
  }

  double secondsIn(Set<Long> pids) {
    return pids.stream().mapToDouble(pid -> used.getOrDefault(pid, 0.0)).sum();
  }
}
