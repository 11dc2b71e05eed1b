package dev.bakeoff.process.cleanup;

import dev.bakeoff.process.Background;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.linux.Sentinel;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks the running trial or hook a few times a second. It tells the {@link Sentinel} which
 * processes to kill if Bakeoff dies, and it kills a child that would otherwise wait for ever on a
 * stopped process.
 */
public final class Lookout implements AutoCloseable {
  /**
   * About three seconds. Checks are counted instead of time, so that a child does not seem stuck
   * just because Bakeoff itself was suspended.
   */
  private static final int LOOKS_UNTIL_STUCK = 12;

  private final Sentinel sentinel;
  private final KeptProcesses kept;
  private final Runnable stopLooking;
  private final List<Guard> guards = new ArrayList<>();
  private @Nullable Watch current;
  private String told = "";
  private boolean closed;

  /** {@code chore} is also done at each look. */
  public Lookout(Sentinel sentinel, KeptProcesses kept, Runnable chore) {
    this.sentinel = sentinel;
    this.kept = kept;
    stopLooking =
        Background.repeat(
            () -> {
              chore.run();
              look();
            });
  }

  /** One child being watched, until this is closed. */
  public final class Watch implements AutoCloseable {
    private final List<String> targets;
    private final Supplier<List<Integer>> roots;
    private final Runnable kill;
    private String lastActivity = "";
    private int idleLooks;
    private volatile int stopSignal;

    private Watch(List<String> targets, Supplier<List<Integer>> roots, Runnable kill) {
      this.targets = targets;
      this.roots = roots;
      this.kill = kill;
    }

    /** If the child was killed for being stuck, the signal that had stopped it; else 0. */
    public int stopSignal() {
      return stopSignal;
    }

    /** A program may stop a process on purpose, so it is stuck only if nothing else goes on. */
    private void killIfStuck(List<Integer> tree) {
      OptionalInt stopped =
          tree.stream().mapToInt(pid -> pid).filter(pid -> Proc.state(pid) == 'T').findFirst();
      String activity = stopped.isEmpty() ? "" : tree + " " + Proc.cpuSeconds(tree);
      idleLooks = stopped.isPresent() && activity.equals(lastActivity) ? idleLooks + 1 : 0;
      lastActivity = activity;
      if (idleLooks == LOOKS_UNTIL_STUCK) {
        stopSignal = Proc.stopSignal(stopped.getAsInt());
        kill.run();
      }
    }

    @Override
    public void close() {
      synchronized (Lookout.this) {
        current = null;
        tell(List.of());
      }
    }
  }

  /**
   * Starts watching a child.
   *
   * @param targets what the sentinel must kill from the start
   * @param roots the tops of the child's process trees as they are now
   */
  public synchronized Watch watch(
      List<String> targets, Supplier<List<Integer>> roots, Runnable kill) {
    Watch watch = new Watch(targets, roots, kill);
    current = watch;
    tell(targets);
    return watch;
  }

  /** A child that is stopped on purpose, so that it is only to be killed if Bakeoff dies. */
  public final class Guard implements AutoCloseable {
    private final List<String> targets;

    private Guard(List<String> targets) {
      this.targets = targets;
    }

    @Override
    public void close() {
      synchronized (Lookout.this) {
        guards.remove(this);
        tell(List.of());
      }
    }
  }

  /** Has the sentinel kill these targets if Bakeoff dies, until the result is closed. */
  public synchronized Guard guard(List<String> targets) {
    Guard guard = new Guard(targets);
    guards.add(guard);
    tell(List.of());
    return guard;
  }

  private synchronized void look() {
    List<String> targets = new ArrayList<>();
    if (current != null) {
      List<Integer> roots = current.roots.get();
      roots.forEach(pid -> targets.add(pid.toString()));
      targets.addAll(current.targets);
      current.killIfStuck(Proc.trees(roots));
    }
    tell(targets);
  }

  private void tell(List<String> targets) {
    List<String> all = new ArrayList<>(targets);
    guards.forEach(guard -> all.addAll(guard.targets));
    all.addAll(kept.targets());
    String line = String.join(" ", all);
    if (!closed && !line.equals(told)) {
      sentinel.guard(line);
      told = line;
    }
  }

  @Override
  public synchronized void close() {
    stopLooking.run();
    kept.end();
    tell(List.of());
    closed = true;
    sentinel.close();
  }
}
