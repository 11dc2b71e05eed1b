package dev.bakeoff.worker;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;

/**
 * The one rule for when a JIT has finished with some code. It goes by the compiler's own work,
 * since the code's speed has plateaus, which look like the end.
 *
 * <p>This class is copied beside each Java snippet, so it may use nothing but the JDK.
 */
public final class Jit {
  /** How long to watch a compiler. One of HotSpot's larger compilations takes half of this. */
  public static final double WINDOW_SECONDS = 0.8;

  /** A compiler never quite stops, since the runtime has code of its own. */
  private static final double QUIET_SHARE = 0.05;

  private Jit() {}

  /** Whether a compiler is quiet that worked for this long while the code ran for a window. */
  public static boolean isQuiet(double compilerNanos, double windowSeconds) {
    return compilerNanos / 1e9 <= QUIET_SHARE * windowSeconds;
  }

  /** How long the compiler of this JVM has worked so far. */
  public static long compilerNanos() {
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    return compiler != null && compiler.isCompilationTimeMonitoringSupported()
        ? compiler.getTotalCompilationTime() * 1_000_000
        : 0;
  }
}
