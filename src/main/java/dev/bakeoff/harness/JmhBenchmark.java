package dev.bakeoff.harness;

import java.util.List;
import java.util.Map;

/**
 * One JMH benchmark with one value of each parameter, as its annotations describe it.
 *
 * @param method its full name, or its group's
 * @param chosen those of its parameters that JMH must be told, since they have other values too
 */
public record JmhBenchmark(
    List<String> classPath,
    String method,
    Map<String, String> parameters,
    Map<String, String> chosen,
    boolean singleShot,
    Iterations warmup,
    Iterations measured,
    List<String> prependedJvmFlags,
    List<String> appendedJvmFlags) {

  /** A fork's warm-up, or what it measures. A single shot takes no notice of the seconds. */
  public record Iterations(int count, double secondsEach) {
    /** The JIT compiles an iteration's loop anew after it has first ended. */
    private static final int FEWEST = 3;

    double seconds() {
      return count * secondsEach;
    }

    /**
     * A shorter time leaves some out, since a benchmark may count on its state being reset between
     * them. A longer one adds none, since each makes at least one call, however slow that is.
     */
    Iterations lasting(double seconds) {
      // A rounding error must not add an iteration.
      int needed = seconds >= seconds() ? count : (int) Math.ceil(seconds / secondsEach - 1e-6);
      needed = Math.max(1, needed);
      return new Iterations(needed, seconds / needed);
    }

    /** A share of this warm-up. */
    Iterations cutTo(double seconds) {
      if (seconds >= seconds()) {
        return this;
      }
      int kept = Math.max(lasting(seconds).count, Math.min(FEWEST, count));
      return new Iterations(kept, seconds / kept);
    }

    List<String> words(String countFlag, String timeFlag) {
      return List.of(countFlag, "" + count, timeFlag, Math.round(secondsEach * 1e6) + "us");
    }
  }
}
