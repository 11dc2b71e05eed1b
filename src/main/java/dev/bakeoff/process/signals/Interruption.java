package dev.bakeoff.process.signals;

import dev.bakeoff.process.Background;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Turns Ctrl-C into an {@link Interrupted} exception. Each press throws only once, so clean-up can
 * run until the user presses it again. Safe to use from any thread.
 */
public final class Interruption {
  private final Set<Runnable> listeners = new LinkedHashSet<>();
  private final Pauses pauses = new Pauses();
  private boolean requested;
  private boolean pending;

  /** The counter of pauses, such as Ctrl-Z, after which Bakeoff carries on. */
  public Pauses pauses() {
    return pauses;
  }

  public synchronized void request() {
    requested = true;
    pending = true;
    listeners.forEach(Runnable::run);
    notifyAll();
  }

  public synchronized boolean wasRequested() {
    return requested;
  }

  public synchronized void check() {
    if (pending) {
      pending = false;
      throw new Interrupted();
    }
  }

  /** Sleeps, and throws {@link Interrupted} if Ctrl-C came before or comes meanwhile. */
  public synchronized void sleep(Duration duration) {
    long end = System.nanoTime() + duration.toNanos();
    try {
      for (long left = duration.toNanos(); left > 0 && !pending; left = end - System.nanoTime()) {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      }
    } catch (InterruptedException e) {
      request();
    }
    check();
  }

  /** Does blocking work that {@code cancel} can cut short, and throws if Ctrl-C came meanwhile. */
  public <T> T during(Runnable cancel, Supplier<T> work) {
    subscribe(cancel);
    try {
      return work.get();
    } finally {
      unsubscribe(cancel);
    }
  }

  /** Does work that cannot be cancelled on another thread, so that Ctrl-C can abandon it. */
  public <T> T await(Callable<T> work) throws IOException {
    Future<T> task = Background.THREADS.submit(work);
    Runnable cancel = () -> task.cancel(true);
    subscribe(cancel);
    try {
      return Background.await(task);
    } finally {
      unsubscribe(cancel);
    }
  }

  private synchronized void subscribe(Runnable listener) {
    listeners.add(listener);
    if (pending) {
      listener.run();
    }
  }

  private synchronized void unsubscribe(Runnable listener) {
    listeners.remove(listener);
    check();
  }
}
