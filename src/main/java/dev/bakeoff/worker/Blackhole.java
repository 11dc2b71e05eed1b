package dev.bakeoff.worker;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Uses the results of timed work, so that the JIT cannot remove the work as dead code. */
public final class Blackhole {
  private static final AtomicReference<@Nullable Object> SINK = new AtomicReference<>();

  private Blackhole() {}

  /** Makes the result escape, so that the JIT must build it, without keeping it alive. */
  public static void consume(@Nullable Object result) {
    SINK.setOpaque(result);
    SINK.setOpaque(null);
  }
}
