package dev.bakeoff.process.linux;

import dev.bakeoff.process.Proc;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Stops and continues the process trees of services. If Bakeoff dies while they are stopped, their
 * {@link Watchdog} continues them.
 */
public final class ServiceTrees {
  static final int SIGCONT = 18;
  private static final int SIGSTOP = 19;

  private final Supplier<List<Integer>> roots;
  private List<Integer> known = List.of();

  public ServiceTrees(Supplier<List<Integer>> roots) {
    this.roots = roots;
  }

  /** Keeps every process stopped for as long as {@code waiting} takes, however that ends. */
  public void stopDuring(Runnable waiting) {
    try {
      stop();
      waiting.run();
    } finally {
      // Children come first, so that no parent finds its child stopped.
      for (int i = known.size() - 1; i >= 0; i--) {
        Libc.kill(known.get(i), SIGCONT);
      }
    }
  }

  private void stop() {
    // Reading the trees takes time in which a server could work unmeasured, so it comes second.
    List<Integer> stopped = new ArrayList<>(known);
    stopped.forEach(pid -> Libc.kill(pid, SIGSTOP));
    List<Integer> fresh;
    do {
      // A process may fork just before it stops, so repeat until no new one is found.
      known = Proc.trees(roots.get());
      fresh = known.stream().filter(pid -> !stopped.contains(pid)).toList();
      fresh.forEach(pid -> Libc.kill(pid, SIGSTOP));
      stopped.addAll(fresh);
    } while (!fresh.isEmpty());
    // One that the search missed, or whose id has passed to another process, must not stay stopped.
    stopped.removeAll(known);
    stopped.forEach(pid -> Libc.kill(pid, SIGCONT));
  }
}
