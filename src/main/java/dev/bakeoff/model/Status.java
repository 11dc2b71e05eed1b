package dev.bakeoff.model;

/** Whether a contender can be ranked. */
public enum Status {
  OK,
  FAILED,
  WRONG,
  /** It cannot hold this data, which is not an error. */
  UNSUPPORTED;

  public boolean isError() {
    return this == FAILED || this == WRONG;
  }
}
