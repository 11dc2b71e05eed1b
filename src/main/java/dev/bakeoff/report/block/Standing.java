package dev.bakeoff.report.block;

/** What a cell of a verdict column stands for. Renderers colour by this, and never by its words. */
public enum Standing {
  /** There is nothing to say, as when a contender has no rival. */
  NONE,
  BASELINE,
  BETTER,
  WORSE,
  SAME,
  UNDECIDED,
  /** It is on the front of a trade-off. */
  UNBEATEN,
  FAILED,
  WRONG,
  INVALID,
  UNSUPPORTED
}
