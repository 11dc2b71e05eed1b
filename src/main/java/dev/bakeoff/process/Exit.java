package dev.bakeoff.process;

import dev.bakeoff.model.Metric;
import java.util.Map;

/**
 * How a process ended, and what it cost.
 *
 * @param code as a shell gives it: 128 + n for signal n
 * @param signal 0 unless one ended it
 */
public record Exit(int code, int signal, boolean timedOut, Map<Metric, Double> usage) {
  private static final Map<Integer, String> SIGNALS =
      Map.of(
          1, "SIGHUP", 2, "SIGINT", 4, "SIGILL", 6, "SIGABRT", 7, "SIGBUS", 8, "SIGFPE", 9,
          "SIGKILL", 11, "SIGSEGV", 13, "SIGPIPE", 15, "SIGTERM");

  static Exit ofWaitStatus(int status, boolean timedOut, Map<Metric, Double> usage) {
    int signal = status & 0x7F;
    return new Exit(signal == 0 ? (status >> 8) & 0xFF : 128 + signal, signal, timedOut, usage);
  }

  public boolean succeeded() {
    return code == 0 && !timedOut;
  }

  public String describe() {
    if (timedOut) {
      return "timed out";
    }
    return signal == 0
        ? "exit code " + code
        : "killed by signal "
            + signal
            + (SIGNALS.containsKey(signal) ? " (" + SIGNALS.get(signal) + ")" : "");
  }
}
