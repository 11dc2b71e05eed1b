package dev.bakeoff.process;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Daemon threads for what must happen while the main thread waits for a child. */
public final class Background {
  public static final ExecutorService THREADS = Executors.newCachedThreadPool(Background::daemon);

  private Background() {}

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "bakeoff-background");
    thread.setDaemon(true);
    return thread;
  }

  /** Repeats a step four times a second. See {@link #repeat(Duration, Runnable)}. */
  public static Runnable repeat(Runnable step) {
    return repeat(Duration.ofMillis(250), step);
  }

  /**
   * Repeats a step on another thread. Running the result stops it, without waiting for a step in
   * progress.
   */
  public static Runnable repeat(Duration interval, Runnable step) {
    Repeater repeater =
        new Repeater(
            interval,
            () -> {
              step.run();
              return interval.toNanos();
            });
    return repeater::cancel;
  }

  /** Waits for a task, and rethrows its failure. */
  public static <T> T await(Future<T> task) throws IOException {
    try {
      return task.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      if (e.getCause() instanceof RuntimeException cause) {
        throw cause;
      }
      throw new IllegalStateException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Repeats a step on another thread until {@link #stop}. */
  public static final class Repeater {
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Future<Boolean> task;

    /** Each step returns the nanoseconds to wait before the next. */
    public Repeater(Duration firstDelay, LongSupplier step) {
      task =
          THREADS.submit(
              () -> {
                long delay = firstDelay.toNanos();
                while (!stopped.await(delay, TimeUnit.NANOSECONDS)) {
                  delay = step.getAsLong();
                }
                return true;
              });
    }

    /** Does not wait for a step in progress. */
    public void cancel() {
      stopped.countDown();
    }

    /** When this returns, no step is running. */
    public void stop() throws IOException {
      cancel();
      await(task);
    }
  }
}
