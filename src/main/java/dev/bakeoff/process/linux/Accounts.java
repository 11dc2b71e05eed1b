package dev.bakeoff.process.linux;

import dev.bakeoff.model.Metric;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.ThreadTimes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The metrics that Linux keeps for a process. */
public final class Accounts {
  public static final Metric TREE_PSS = Metric.bytes("tree_pss");
  private static final Metric BYTES_READ = Metric.bytes("bytes_read").with(Metric.Trait.DETAIL);
  private static final Metric BYTES_WRITTEN =
      Metric.bytes("bytes_written").with(Metric.Trait.DETAIL);
  private static final Metric DISK_READ = Metric.bytes("disk_read").with(Metric.Trait.DETAIL);
  private static final Metric DISK_WRITTEN = Metric.bytes("disk_written").with(Metric.Trait.DETAIL);
  public static final List<Metric> ALL =
      List.of(
          Metric.WALL_TIME,
          Metric.CPU_TIME,
          Metric.USER_TIME,
          Metric.SYSTEM_TIME,
          Metric.PEAK_RSS,
          BYTES_READ,
          BYTES_WRITTEN,
          DISK_READ,
          DISK_WRITTEN);

  /** The place of {@code ru_nvcsw} in a {@code struct rusage}. */
  private static final int SLEEPS = 16;

  /** Every command sleeps once while it is held, and once more as it exits. */
  private static final int USUAL_SLEEPS = 2;

  /** A request that its server answers on the same CPU is counted as queueing, but is a sleep. */
  private static final double LEAST_SLEEP_SECONDS = 1e-6;

  /** Of the CPU time, the first thread's share in a command that has no other to speak of. */
  private static final double ALONE = 0.95;

  private Accounts() {}

  /** Null for a command that worked in other threads or children. */
  static Exit.@Nullable OffCpu offCpu(
      ThreadTimes firstThread, long[] usage, Map<Metric, Double> values) {
    double cpu = values.getOrDefault(Metric.CPU_TIME, 0.0);
    if (firstThread.cpuSeconds() <= ALONE * cpu) {
      return null;
    }
    double off = Math.max(0, values.getOrDefault(Metric.WALL_TIME, 0.0) - cpu);
    double queued = Math.min(firstThread.queuedSeconds(), off);
    return usage[SLEEPS] <= USUAL_SLEEPS
        ? new Exit.OffCpu(queued, 0)
        : new Exit.OffCpu(queued, Math.max(LEAST_SLEEP_SECONDS, off - queued));
  }

  /**
   * Both sources include the children that the process reaped.
   *
   * @param usage its {@code struct rusage}
   * @param io its {@code /proc/PID/io}, which is empty where the kernel withholds it
   */
  static Map<Metric, Double> of(double seconds, long[] usage, String io, double holdingCpu) {
    double user = usage[0] * 1e6 + (double) usage[1];
    double system = usage[2] * 1e6 + (double) usage[3];
    // The CPU time that the held shell used before the command started is not the command's. The
    // kernel does not say how much of it was user and how much system time, so both are reduced by
    // the same share.
    double share = Math.max(0, 1 - holdingCpu * 1e6 / Math.max(1, user + system));
    Map<Metric, Double> values = new LinkedHashMap<>();
    values.put(Metric.WALL_TIME, seconds);
    values.put(Metric.CPU_TIME, Math.rint((user + system) * share) / 1e6);
    values.put(Metric.USER_TIME, Math.rint(user * share) / 1e6);
    values.put(Metric.SYSTEM_TIME, Math.rint(system * share) / 1e6);
    values.put(Metric.PEAK_RSS, usage[4] * 1024.0);
    if (!io.isEmpty()) {
      values.put(BYTES_READ, (double) (Proc.number(io, "rchar") - HeldProcess.OWN_BYTES));
      values.put(BYTES_WRITTEN, (double) (Proc.number(io, "wchar") - HeldProcess.OWN_BYTES));
      values.put(DISK_READ, (double) Proc.number(io, "read_bytes"));
      values.put(DISK_WRITTEN, (double) Proc.number(io, "write_bytes"));
    }
    return values;
  }
}
