package dev.bakeoff.process;

import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Python's hash seed, which changes a program's speed by several percent. A round's trials share
 * one seed and the next round has another, so that it is fair and no single seed decides.
 */
public final class HashSeed {
  private static final String VARIABLE = "PYTHONHASHSEED";

  /** All seeds have nine digits, so that they leave the environment's size alone. */
  private static final int FIRST = ThreadLocalRandom.current().nextInt(1 << 29, 900_000_000);

  private HashSeed() {}

  public static int of(int round) {
    return FIRST + round;
  }

  /** Adds the round's seed to a trial's variables, unless the user has chosen a seed. */
  public static void addTo(Map<String, String> environment, int round) {
    if (System.getenv(VARIABLE) == null) {
      environment.putIfAbsent(VARIABLE, Integer.toString(of(round)));
    }
  }
}
