package dev.bakeoff.worker;

import dev.bakeoff.process.Background;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.ThreadTimes;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Watches one batch of calls for the time in which nothing of the worker wanted a CPU.
 *
 * <p>The system counts exactly how long the calling thread slept. While other threads or children
 * work for it, that is no waiting, since their own samples stand for the time. Their counts vanish
 * when they end, so Bakeoff looks now and then whether any of them is runnable.
 */
final class Waiting implements AutoCloseable {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(1);

  private final int pid;
  private final int thread;
  private final ThreadTimes before;
  private final Runnable stopLooking;
  private final AtomicInteger looksAsleep = new AtomicInteger();
  private final AtomicInteger looksHelped = new AtomicInteger();

  Waiting(int pid, int callingThread) {
    this.pid = pid;
    this.thread = callingThread;
    before = times();
    stopLooking = Background.repeat(BETWEEN_LOOKS, this::look);
  }

  private String folder() {
    return "/proc/" + pid + "/task/" + thread;
  }

  private ThreadTimes times() {
    return ThreadTimes.of(folder());
  }

  private void look() {
    String stat = Proc.read(folder() + "/stat");
    if (stat.isEmpty() || stat.startsWith(") R", stat.lastIndexOf(')'))) {
      return;
    }
    boolean helped =
        Proc.trees(List.of(pid)).stream()
            .flatMap(each -> Proc.runnableThreads(each).stream())
            .anyMatch(runnable -> !runnable.equals(folder()));
    looksAsleep.incrementAndGet();
    if (helped) {
      looksHelped.incrementAndGet();
    }
  }

  /** The waiting in the batch that has just been answered. It is 0 if the system does not tell. */
  double secondsIn(Slice batch) {
    ThreadTimes after = times();
    if (after.cpuSeconds() == 0) {
      return 0;
    }
    ThreadTimes used = after.since(before);
    double slept = batch.secondsInAll() - used.cpuSeconds() - used.queuedSeconds();
    double helpedShare = looksHelped.get() / Math.max(1.0, looksAsleep.get());
    return Math.min(batch.seconds(), Math.max(0, slept) * (1 - helpedShare));
  }

  @Override
  public void close() {
    stopLooking.run();
  }
}
