package dev.bakeoff.kind.load.traffic;

import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Numbers the passes of one trial: a pass is one request, or a scenario's steps. Its values follow
 * from its number alone, so every contender gets the same ones, however its connections interleave.
 */
public final class Sequence {
  private static final long WARMING = 1;
  private static final long MEASURING = 2;
  private static final long USERS = 3;
  private static final long PLACE = 4;

  /** It is out of the measured part's reach, and still fits a column of 32 bits. */
  private static final long FIRST_WARMING_SERIAL = 1_000_000_000;

  private final long seed;
  private final AtomicLong passes = new AtomicLong();
  private final double start;
  private volatile Part part;

  /** The warm-up or the measured part, which began after {@code earlier} passes. */
  private record Part(long seed, long earlier, long firstSerial, double start) {}

  /**
   * One pass.
   *
   * @param number within its part of the trial
   * @param serial a number that no other pass of the trial has
   * @param start how far into a file its part begins, as a share
   */
  record Draw(long seed, long number, long serial, double start) {
    /** Each {@code purpose}, such as a variable's name, has random numbers of its own. */
    SplittableRandom random(String purpose) {
      return new SplittableRandom(mix(mix(seed, purpose.hashCode()), number));
    }

    /** Its place in a file that is gone through in order, and then again. */
    int place(int size) {
      return (int) (((long) (start * size) + number) % size);
    }
  }

  /** A trial may see only a little of a long file, so each round but the first starts elsewhere. */
  public Sequence(long studySeed, int round) {
    seed = mix(studySeed, round);
    start = round == 1 ? 0 : new SplittableRandom(mix(seed, PLACE)).nextDouble();
    // A warm-up with the measured requests would leave all their replies in the server's cache.
    part = new Part(mix(seed, WARMING), 0, FIRST_WARMING_SERIAL, start + 0.5);
  }

  private static long mix(long one, long other) {
    return new SplittableRandom(new SplittableRandom(one).nextLong() + other).nextLong();
  }

  /** Warm-ups differ in their counts, so what is measured is numbered afresh. */
  public void startMeasuring() {
    part = new Part(mix(seed, MEASURING), passes.get(), 0, start);
  }

  /** A number from 0 to 1 that follows from the seed, the round and the purpose. */
  public double chance(String purpose) {
    return ofUser(0).random(purpose).nextDouble();
  }

  Draw next() {
    Part now = part;
    long pass = passes.getAndIncrement();
    return new Draw(now.seed, pass - now.earlier, now.firstSerial + pass - now.earlier, now.start);
  }

  /** For the values that a user keeps. The first user has a file's first row. */
  Draw ofUser(int index) {
    return new Draw(mix(seed, USERS), index, index, 0);
  }
}
