package dev.bakeoff.model;

/**
 * The part of a study that a journal holds. Cases or rounds are dealt out like cards, so that the
 * first shard of three has the first, the fourth and so on.
 *
 * @param index counted from 1
 * @param cases how many the whole study has
 */
public record Shard(int index, int count, By by, int cases) {
  public static final int MOST = 10_000;

  /** The name of the option that asks for a shard. */
  public static final String OPTION = "shard";

  /** What is dealt out. */
  public enum By {
    CASES,
    ROUNDS
  }

  /** The value of {@code --shard}. */
  public record Part(int index, int count) {}

  public boolean isPossible() {
    return index >= 1 && index <= count && count <= MOST && cases >= 0;
  }

  /** How many of these it is dealt. */
  public int shareOf(int total) {
    return total < index ? 0 : (total - index) / count + 1;
  }

  /** The place in the whole study of its own case or round with this number. Both count from 1. */
  public int placeOf(int number) {
    return (Math.max(1, number) - 1) * count + index;
  }

  public String name() {
    return index + "/" + count;
  }
}
