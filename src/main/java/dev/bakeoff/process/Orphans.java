package dev.bakeoff.process;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Adopts whatever a trial leaves behind, and kills it. What hooks started is spared. */
final class Orphans implements AutoCloseable {
  /** Marks the environment of hooks, for a daemon of theirs that is orphaned during a trial. */
  static final String HOOK_MARK = "BAKEOFF_HOOK";

  private final int self = Proc.self();
  private final Set<Integer> spared;
  private final Set<Integer> before;

  /** {@code spared} holds hooks' orphans adopted during earlier trials, to reap when they end. */
  Orphans(Set<Integer> spared) {
    this.spared = spared;
    spared.forEach(Libc::reapIfEnded);
    before = new HashSet<>(Proc.children(self));
    spared.retainAll(before);
    Libc.adoptOrphans(true);
  }

  /** Bakeoff's children that belong to the running trial. */
  List<Integer> ofTrial() {
    return Proc.children(self).stream()
        .filter(pid -> !before.contains(pid) && !startedByHook(pid))
        .toList();
  }

  private boolean startedByHook(int pid) {
    return Libc.getpgid(pid) == Libc.getpgid(0)
        || OsText.entries(Path.of("/proc/" + pid + "/environ")).contains(HOOK_MARK + "=" + self);
  }

  @Override
  public void close() {
    // Each death hands us the next generation.
    boolean found = true;
    while (found) {
      found = false;
      for (int pid : Proc.children(self)) {
        if (before.contains(pid) || spared.contains(pid)) {
          continue;
        }
        if (startedByHook(pid) || Libc.kill(pid, Libc.SIGKILL) != 0) {
          spared.add(pid);
        } else {
          Libc.reap(pid);
          found = true;
        }
      }
    }
    Libc.adoptOrphans(false);
  }
}
