package dev.bakeoff.process.cleanup;

import dev.bakeoff.process.Proc;
import dev.bakeoff.process.linux.Sentinel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** What trials left running under {@code --keep-processes}. Safe to use from any thread. */
public final class KeptProcesses {
  private static final Duration LONGEST_DEATH = Duration.ofSeconds(5);

  // A handle, unlike a bare id, never stands for a later process that got the same id.
  private final Set<ProcessHandle> kept = new LinkedHashSet<>();
  private boolean used;

  public synchronized void add(List<Integer> pids) {
    used = true;
    pids.forEach(pid -> ProcessHandle.of(pid).ifPresent(kept::add));
  }

  /** What the {@link Sentinel} must kill for these. */
  synchronized List<String> targets() {
    List<String> targets = new ArrayList<>();
    if (used) {
      kept.removeIf(process -> !process.isAlive());
      kept.forEach(process -> targets.add(Long.toString(process.pid())));
      targets.add(Marks.TRIAL);
    }
    return targets;
  }

  /** Kills them and all that they started, and waits until their ports and files are free. */
  public synchronized void end() {
    long deadline = System.nanoTime() + LONGEST_DEATH.toNanos();
    while (used && System.nanoTime() - deadline < 0) {
      add(Marks.allFromTrials());
      kept.removeIf(process -> !process.isAlive() || Proc.state((int) process.pid()) == 'Z');
      kept.addAll(kept.stream().flatMap(ProcessHandle::descendants).toList());
      kept.removeIf(process -> !process.destroyForcibly());
      used = !kept.isEmpty();
      LockSupport.parkNanos(1_000_000);
    }
    kept.clear();
    used = false;
  }
}
