package dev.bakeoff.kind.function.jvm;

import org.jspecify.annotations.Nullable;

/**
 * Takes a snippet's results. HotSpot is told that {@code consume} is a black hole: a call of it
 * costs nothing, but its argument must be computed. The overloads keep primitives unboxed.
 */
public final class Sink {
  /** Set to true in the worker that looks at results. Elsewhere the JIT drops the keeping. */
  public static final String KEEPS_PROPERTY = "bakeoff.keepsResults";

  public static final boolean KEEPS = Boolean.getBoolean(KEEPS_PROPERTY);

  static @Nullable Object kept;

  private Sink() {}

  public static void keep(@Nullable Object result) {
    kept = result;
  }

  public static void consume(@Nullable Object result) {}

  public static void consume(boolean result) {}

  public static void consume(int result) {}

  public static void consume(long result) {}

  public static void consume(float result) {}

  public static void consume(double result) {}
}
