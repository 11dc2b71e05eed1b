package dev.bakeoff.model;

/** How a case's trials share the machine. */
public enum Order {
  /** Whole trials, one of each contender in each round, shuffled. */
  ROUNDS,
  /** All of one contender's trials, and then the next one's. */
  BLOCKS,
  /** A round's trials are alive together, and take turns every few milliseconds. */
  SLICES
}
