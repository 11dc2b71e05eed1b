package dev.bakeoff.api;

import java.util.List;
import java.util.Optional;

/** Whether any contender is worse than the baseline by more than a limit. */
public final class Gate {
  private final Fields fields;

  /** What a gate can decide. */
  public enum Outcome {
    /** Such a regression is ruled out. */
    PASSED,
    /** There is one. */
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

  /** The limit on the primary metric, or else the first, as a share such as 0.05. */
  public double limit() {
    return fields.number("limit");
  }

  /** Why, in a sentence. */
  public String reason() {
    return fields.text("reason");
  }

  /** Each limit, in the order given, with what it alone would have decided. */
  public List<Limit> limits() {
    return fields.list("limits", Limit::new);
  }

  /** One limit of a gate. */
  public static final class Limit {
    private final Fields fields;

    private Limit(Fields fields) {
      this.fields = fields;
    }

    /** The metric that it is on. */
    public String metric() {
      return fields.text("metric");
    }

    /** The one request that it is on, if it names one. */
    public Optional<String> request() {
      return fields.optionalText("request");
    }

    /** The limit as a share, such as 0.05. */
    public double limit() {
      return fields.number("limit");
    }

    /** What it decided. */
    public Outcome outcome() {
      return fields.word("outcome", Outcome.class);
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

  @Override
  public String toString() {
    return outcome() + ": " + reason();
  }
}
