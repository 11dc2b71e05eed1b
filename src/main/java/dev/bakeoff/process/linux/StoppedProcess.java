package dev.bakeoff.process.linux;

import com.sun.jna.Memory;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.SlicedProcess;
import dev.bakeoff.process.cleanup.Leftovers;
import dev.bakeoff.process.signals.Interruption;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A command whose whole process tree is stopped between its slices, with SIGSTOP and SIGCONT. */
final class StoppedProcess implements SlicedProcess {
  private static final short POLLIN = 1;

  private final HeldProcess held;
  private final Orphans orphans;
  private final Interruption interruption;
  private final Closeable resources;
  private final long timeoutNanos;
  private final double holdingCpu;
  private final int pidfd;
  private final BusyThreads busyThreads = new BusyThreads();
  private final Memory watched = new Memory(8);

  /**
   * The processes that have left the command's group, as {@code timeout} does, and need signals of
   * their own.
   */
  private List<Integer> outsideGroup = List.of();

  private long allowedNanos;
  private int slices;
  private int waitingSlices;
  private int parallelSlices;
  private boolean hadChildren;
  private boolean timedOut;
  private boolean reaped;

  /** {@code resources} are closed once the process is gone. */
  StoppedProcess(
      HeldProcess held,
      @Nullable Duration timeout,
      Orphans orphans,
      Interruption interruption,
      Closeable resources) {
    this.held = held;
    this.orphans = orphans;
    this.interruption = interruption;
    this.resources = resources;
    timeoutNanos = timeout == null ? Long.MAX_VALUE : timeout.toNanos();
    holdingCpu = held.timesSoFar().cpuSeconds();
    pidfd = Libc.openPidfd(held.pid());
    watched.setInt(0, pidfd);
    watched.setShort(4, POLLIN);
  }

  @Override
  public void letRun() {
    if (slices++ == 0) {
      held.release();
    } else {
      signal(Libc.SIGCONT);
    }
  }

  @Override
  public boolean runSlice(int milliseconds) {
    interruption.check();
    long start = System.nanoTime();
    letRun();
    if (Libc.poll(watched, 1, milliseconds) > 0) {
      allowedNanos += System.nanoTime() - start;
      return false;
    }
    List<Integer> tree = Proc.trees(List.of(held.pid()));
    List<String> runnable = runnableIn(tree);
    if (runnable.isEmpty()) {
      // The work may have passed from one process to another while they were read one by one.
      tree = Proc.trees(List.of(held.pid()));
      runnable = runnableIn(tree);
    }
    hadChildren |= tree.size() > 1;
    waitingSlices += runnable.isEmpty() ? 1 : 0;
    outsideGroup = tree.stream().filter(pid -> Libc.getpgid(pid) != held.group()).toList();
    // Nothing waits for the stop, since a parent inside vfork does not stop until its child runs.
    signal(Libc.SIGSTOP);
    allowedNanos += System.nanoTime() - start;
    parallelSlices += runnable.size() > 1 && busyThreads.among(runnable, allowedNanos) > 1 ? 1 : 0;
    timedOut = allowedNanos > timeoutNanos;
    return !timedOut && Libc.poll(watched, 1, 0) <= 0;
  }

  private static List<String> runnableIn(List<Integer> tree) {
    return tree.stream().flatMap(pid -> Proc.runnableThreads(pid).stream()).toList();
  }

  private void signal(int signal) {
    Libc.kill(-held.group(), signal);
    for (int pid : outsideGroup) {
      Libc.kill(pid, signal);
    }
  }

  @Override
  public Exit end() {
    if (timedOut) {
      signal(Libc.SIGKILL);
    }
    String io = Proc.read("/proc/" + held.pid() + "/io");
    long[] usage = Libc.newUsage();
    int status = Libc.reap(held.pid(), usage);
    reaped = true;
    Exit exit =
        Exit.ofWaitStatus(status, timedOut, Accounts.of(allowedNanos / 1e9, usage, io, holdingCpu));
    // What it left may have been stopped with it, and would then look as if it were still at work.
    signal(Libc.SIGCONT);
    List<Integer> left =
        timedOut ? List.of() : Leftovers.among(this::leftBehind, allowedNanos / 1e9);
    return exit.leaving(left.stream().map(Proc::name).filter(name -> !name.isEmpty()).toList());
  }

  /** Bakeoff's children are the round's other trials too, so only those of this one are taken. */
  private List<Integer> leftBehind() {
    return orphans.ofTrial().stream()
        .filter(pid -> Libc.getpgid(pid) == held.group() || outsideGroup.contains(pid))
        .toList();
  }

  @Override
  public double waitingShare() {
    return share(waitingSlices);
  }

  @Override
  public double parallelShare() {
    return share(parallelSlices);
  }

  @Override
  public boolean hadChildren() {
    return hadChildren;
  }

  private double share(int someSlices) {
    // Any program may be caught once between two threads, or on its way out.
    return Math.max(0, someSlices - 1) / (double) Math.max(1, slices);
  }

  @Override
  public void close() throws IOException {
    signal(Libc.SIGKILL);
    if (!reaped) {
      held.kill();
      Libc.reap(held.pid());
    }
    Libc.close(pidfd);
    watched.close();
    resources.close();
  }
}
