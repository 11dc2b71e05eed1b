package dev.bakeoff.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Puts contenders in a seeded order, or leaves them as they are listed. */
final class Shuffler {
  static final Shuffler LISTED = new Shuffler(null);

  private final @Nullable SplittableRandom random;

  private Shuffler(@Nullable SplittableRandom random) {
    this.random = random;
  }

  /** It depends on the seed, the case and the round alone, so a resumed run keeps its order. */
  static Shuffler forRound(long seed, int caseIndex, int round) {
    return new Shuffler(
        new SplittableRandom(
            new SplittableRandom(seed).nextLong() + ((long) caseIndex << 32) + round - 1));
  }

  <T> List<T> order(List<T> items) {
    List<T> ordered = new ArrayList<>(items);
    for (int i = ordered.size() - 1; random != null && i > 0; i--) {
      Collections.swap(ordered, i, random.nextInt(i + 1));
    }
    return ordered;
  }
}
