package dev.bakeoff.kind.load.generator;

import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.text.Quantities;
import java.lang.management.ManagementFactory;
import java.time.Duration;

/** Watches the JVM's compiler over some work, to keep its own work out of a trial. */
public final class Jit {
  private static final Duration GLANCE = Duration.ofMillis(50);
  private static final long QUIET_MILLISECONDS = 25;

  private final long before = compiledMilliseconds();

  private static long compiledMilliseconds() {
    return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
  }

  public boolean wasQuiet() {
    return compiledMilliseconds() - before < QUIET_MILLISECONDS;
  }

  /** Leaves the CPU to the compiler until it has nothing left to do, or until {@code end}. */
  public static void awaitIdle(long end, Interruption interruption) {
    double cpu;
    do {
      cpu = Generator.processCpuSeconds();
      interruption.sleep(GLANCE);
    } while (Generator.processCpuSeconds() - cpu > Quantities.seconds(GLANCE) / 3
        && System.nanoTime() < end);
  }
}
