package dev.bakeoff.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Puts contenders in a seeded order, or leaves them as they are listed. */
final class Shuffler {
  static final Shuffler LISTED = new Shuffler(null, false);

  /** So many rounds together give no contender a better place than another. */
  static final int BLOCK = 2;

  private final @Nullable SplittableRandom random;
  private final boolean reversed;

  private Shuffler(@Nullable SplittableRandom random, boolean reversed) {
    this.random = random;
    this.reversed = reversed;
  }

  /**
   * It depends on the seed, the case and the round alone, so a resumed run keeps its order.
   *
   * <p>An even round reverses the one before. Going second can be 10% quicker than going first, and
   * with a fresh draw for every round, one case in 64 would give the same contender that place in
   * all of six rounds. Among many cases, such a one would be taken for a sure regression.
   */
  static Shuffler forRound(long seed, int caseIndex, int round) {
    long pair =
        new SplittableRandom(seed).nextLong() + ((long) caseIndex << 32) + (round - 1) / BLOCK;
    return new Shuffler(new SplittableRandom(pair), round % BLOCK == 0);
  }

  <T> List<T> order(List<T> items) {
    List<T> ordered = new ArrayList<>(items);
    for (int i = ordered.size() - 1; random != null && i > 0; i--) {
      Collections.swap(ordered, i, random.nextInt(i + 1));
    }
    if (reversed) {
      Collections.reverse(ordered);
    }
    return ordered;
  }
}
