package dev.bakeoff.process.linux;

import dev.bakeoff.process.Proc;
import dev.bakeoff.process.cleanup.Leftovers;
import dev.bakeoff.process.cleanup.Marks;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Adopts the processes that a trial leaves behind, and kills them. Those that hooks started are
 * left running.
 */
public final class Orphans implements AutoCloseable {
  /** A warm-up may run while a round's other trials are held, and must not end their adoption. */
  private static final AtomicInteger OPEN = new AtomicInteger();

  private final int self = Proc.self();
  private final Set<Integer> spared;
  private final Set<Integer> before;
  private int group;
  private boolean settled;

  /** {@code spared} holds the orphans that earlier trials let live, to reap when they end. */
  Orphans(Set<Integer> spared) {
    this.spared = spared;
    spared.removeIf(Libc::reapIfEnded);
    before = new HashSet<>(Proc.children(self));
    OPEN.incrementAndGet();
    Libc.adoptOrphans(true);
  }

  /** Names the trial's process group, once the trial has one. */
  void expectFrom(int trialGroup) {
    group = trialGroup;
  }

  /** Bakeoff's children that belong to the running trial. */
  List<Integer> ofTrial() {
    return newChildren().stream().filter(pid -> !startedByHook(pid)).toList();
  }

  /** The processes that are still running, once the trial's own has been reaped. */
  List<Integer> leftRunning(double trialSeconds) {
    // Most trials leave nothing, and then there is no need to list the children again.
    settled = newChildren().isEmpty();
    return settled ? List.of() : Leftovers.among(this::ofTrial, trialSeconds);
  }

  /** Lets the trial's processes live. */
  void spareAll() {
    Libc.adoptOrphans(false);
    spared.addAll(newChildren());
    settled = true;
  }

  private List<Integer> newChildren() {
    return Proc.children(self).stream()
        .filter(pid -> !before.contains(pid) && !spared.contains(pid))
        .toList();
  }

  private static boolean startedByHook(int pid) {
    return Libc.getpgid(pid) == Libc.getpgid(0) || Marks.isFromHook(pid);
  }

  /** Kills the whole group first, since processes that keep forking could outrun single kills. */
  private int killWithGroup(int pid) {
    if (group > 0 && Libc.getpgid(pid) == group) {
      Libc.kill(-group, Libc.SIGKILL);
    }
    return Libc.kill(pid, Libc.SIGKILL);
  }

  @Override
  public void close() {
    // Killing a process reparents its children to us, so repeat until none is left.
    while (!settled) {
      settled = true;
      for (int pid : newChildren()) {
        if (startedByHook(pid) || killWithGroup(pid) != 0) {
          spared.add(pid);
        } else {
          Libc.reap(pid);
          settled = false;
        }
      }
    }
    Libc.adoptOrphans(OPEN.decrementAndGet() > 0);
  }
}
