package dev.bakeoff.api;

/** How a contender compares with the baseline. */
public enum Verdict {
  /** The whole interval is on the good side. */
  BETTER,
  /** The whole interval is on the bad side. */
  WORSE,
  /** The whole interval is within the margin. */
  SAME,
  /** More rounds are needed to tell. */
  UNDECIDED
}
