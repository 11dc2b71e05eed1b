package dev.bakeoff.process;

import com.sun.management.OperatingSystemMXBean;
import dev.bakeoff.text.Amounts;
import java.lang.management.ManagementFactory;
import java.util.Optional;

/** The machine's memory, in bytes. */
public final class Memory {
  private static final double MOST_FOR_WORKERS = 0.8;

  private Memory() {}

  /** All of it, or a container's limit. */
  public static double total() {
    return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
        .getTotalMemorySize();
  }

  public static double available() {
    // The total heeds a container's limit, which /proc does not. Without /proc, half is assumed.
    double free = Proc.number(Proc.read("/proc/meminfo"), "MemAvailable");
    return free > 0 ? Math.min(free, total()) : total() / 2;
  }

  /** Why workers that need this much together cannot all be up at once, as slices require. */
  public static Optional<String> shortage(double needed, double available) {
    return needed <= MOST_FOR_WORKERS * available
        ? Optional.empty()
        : Optional.of(
            "the workers together would take "
                + Amounts.format(needed, "B")
                + " of memory, with "
                + Amounts.format(available, "B")
                + " available");
  }
}
