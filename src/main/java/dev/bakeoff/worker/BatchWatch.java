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
final class BatchWatch implements AutoCloseable {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(1);

  private final int pid;
  private final int thread;
  private final ThreadTimes before;
  private final Runnable stopLooking;
  private final AtomicInteger looksAsleep = new AtomicInteger();
  private final AtomicInteger looksHelped = new AtomicInteger();

  /** What the calling thread did in a batch, with any untimed work between its calls. */
  record Times(double cpuSeconds, double waitingSeconds) {}

  BatchWatch(int pid, int callingThread) {
    this.pid = pid;
    this.thread = callingThread;
    before = ThreadTimes.of(folder());
    stopLooking = Background.repeat(BETWEEN_LOOKS, this::look);
  }

  private String folder() {
    return "/proc/" + pid + "/task/" + thread;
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

  /** For the batch that has just been answered. If the system does not tell, it only computed. */
  Times times(Slice batch) {
    ThreadTimes after = ThreadTimes.of(folder());
    if (after.cpuSeconds() == 0) {
      return new Times(batch.secondsInAll(), 0);
    }
    ThreadTimes used = after.since(before);
    double slept = batch.secondsInAll() - used.cpuSeconds() - used.queuedSeconds();
    double helpedShare = looksHelped.get() / Math.max(1.0, looksAsleep.get());
    return new Times(used.cpuSeconds(), Math.max(0, slept) * (1 - helpedShare));
  }

  @Override
  public void close() {
    stopLooking.run();
  }
}
