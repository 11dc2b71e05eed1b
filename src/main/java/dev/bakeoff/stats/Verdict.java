package dev.bakeoff.stats;

/** How a contender stands against another. */
public enum Verdict {
  BETTER,
  WORSE,
  SAME,
  UNDECIDED
}
