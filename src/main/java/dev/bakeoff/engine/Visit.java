package dev.bakeoff.engine;

/**
 * How far a case may go before the {@link Scheduler} turns to another. A pause between two visits
 * is no look at the results, so it changes no error level.
 *
 * @param rounds the case pauses once it has this many in all
 * @param seconds or once the visit has lasted this long
 */
record Visit(int rounds, double seconds, Runnable afterRound) {
  static Visit until(int rounds, Runnable afterRound) {
    return new Visit(rounds, Double.POSITIVE_INFINITY, afterRound);
  }

  static Visit lasting(double seconds) {
    return new Visit(Integer.MAX_VALUE, seconds, () -> {});
  }

  boolean isOver(int roundsDone, double secondsSpent) {
    return roundsDone >= rounds || secondsSpent >= seconds;
  }
}
