package dev.bakeoff.api;

/** Whether any contender is worse than the baseline by more than a limit. */
public final class Gate {
  private final Fields fields;

  /** What a gate can decide. */
  public enum Outcome {
    /** Such a regression is ruled out. */
    PASSED,
    /** There surely is one. */
    TRIPPED,
    /** Neither is sure. */
    UNDECIDED
  }

  Gate(Fields fields) {
    this.fields = fields;
  }

  /** What it decided. */
  public Outcome outcome() {
    return fields.word("outcome", Outcome.class);
  }

  /** The limit as a share, such as 0.05. */
  public double limit() {
    return fields.number("limit");
  }

  /** Why, in a sentence. */
  public String reason() {
    return fields.text("reason");
  }

  @Override
  public String toString() {
    return outcome() + ": " + reason();
  }
}
