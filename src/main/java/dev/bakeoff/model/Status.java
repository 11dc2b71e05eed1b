package dev.bakeoff.model;

/** Whether a contender can be ranked. */
public enum Status {
  OK,
  FAILED,
  WRONG,
  /**
   * Its figure is not of the work that its user meant. No trial has this status: it follows from a
   * caveat, so that a saved run can still be ranked with {@code --accept}.
   */
  INVALID,
  /** It cannot hold this data, which is not an error. */
  UNSUPPORTED;

  public boolean isError() {
    return this == FAILED || this == WRONG || this == INVALID;
  }
}
