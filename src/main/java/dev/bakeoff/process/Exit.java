package dev.bakeoff.process;

import dev.bakeoff.model.Metric;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * How a process ended, and what it cost.
 *
 * @param code as a shell gives it: 128 + n for signal n
 * @param signal 0 unless one ended it
 * @param stopSignal 0 unless Bakeoff ended it because this signal had stopped it
 * @param killed the names of the processes that it left running, and that Bakeoff killed
 * @param offCpu null unless its first thread did all the work, since other threads' counts are gone
 */
public record Exit(
    int code,
    int signal,
    boolean timedOut,
    Map<Metric, Double> usage,
    int stopSignal,
    List<String> killed,
    @Nullable OffCpu offCpu) {
  /** How long it queued for a CPU, and how long it waited for anything else. */
  public record OffCpu(double queuedSeconds, double sleptSeconds) {}

  private static final int SIGTTIN = 21;
  private static final int SIGTTOU = 22;
  private static final Map<Integer, String> SIGNALS =
      Map.of(
          1, "SIGHUP", 2, "SIGINT", 4, "SIGILL", 6, "SIGABRT", 7, "SIGBUS", 8, "SIGFPE", 9,
          "SIGKILL", 11, "SIGSEGV", 13, "SIGPIPE", 15, "SIGTERM");
  private static final Map<Integer, String> STOP_SIGNALS =
      Map.of(19, "SIGSTOP", 20, "SIGTSTP", SIGTTIN, "SIGTTIN", SIGTTOU, "SIGTTOU");

  public Exit(int code, int signal, boolean timedOut, Map<Metric, Double> usage) {
    this(code, signal, timedOut, usage, 0, List.of(), null);
  }

  public static Exit ofWaitStatus(int status, boolean timedOut, Map<Metric, Double> usage) {
    int signal = status & 0x7F;
    return new Exit(signal == 0 ? (status >> 8) & 0xFF : 128 + signal, signal, timedOut, usage);
  }

  /** This exit, marked as caused by the signal {@code stop}. Passing 0 changes nothing. */
  public Exit stoppedBy(int stop) {
    return stop == 0 ? this : new Exit(128 + stop, 0, timedOut, usage, stop, killed, offCpu);
  }

  public Exit leaving(List<String> names) {
    return new Exit(code, signal, timedOut, usage, stopSignal, names, offCpu);
  }

  public Exit with(@Nullable OffCpu known) {
    return new Exit(code, signal, timedOut, usage, stopSignal, killed, known);
  }

  /**
   * How long other programs kept it from a CPU, if it only computed, and in one thread. Any other
   * may have queued behind its own work.
   */
  public OptionalDouble queuedSeconds() {
    return offCpu == null || offCpu.sleptSeconds() > 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(offCpu.queuedSeconds());
  }

  public boolean succeeded() {
    return code == 0 && !cutShort();
  }

  /** Whether Bakeoff ended it, so that its exit code says nothing. */
  public boolean cutShort() {
    return timedOut || stopSignal != 0;
  }

  public String describe() {
    if (timedOut) {
      return "timed out";
    }
    if (stopSignal != 0) {
      return "stopped by "
          + STOP_SIGNALS.getOrDefault(stopSignal, "a signal")
          + (stopSignal == SIGTTIN || stopSignal == SIGTTOU
              ? " for using the terminal, which a trial cannot do; give it --input, or ask for a"
                  + " password in --setup"
              : ", so it was killed");
    }
    return signal == 0
        ? "exit code " + code
        : "killed by signal "
            + signal
            + (SIGNALS.containsKey(signal) ? " (" + SIGNALS.get(signal) + ")" : "");
  }
}
