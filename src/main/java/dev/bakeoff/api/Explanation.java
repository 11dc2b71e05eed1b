package dev.bakeoff.api;

import java.util.List;
import java.util.Optional;

/** Why one contender's time differs from its baseline's. See {@link Study#explain}. */
public final class Explanation {
  private final Fields fields;

  Explanation(Fields fields) {
    this.fields = fields;
  }

  /** The baseline's name. */
  public String baseline() {
    return fields.text("baseline");
  }

  /** The contender's name. */
  public String contender() {
    return fields.text("contender");
  }

  /** The difference that is explained. Its metric is a time, and may not be the primary. */
  public Comparison comparison() {
    return new Comparison(fields.object("comparison").orElseThrow());
  }

  /** The clear changes, largest first. It is empty if none stands out, or there is a problem. */
  public List<FunctionChange> functions() {
    return fields.list("functions", FunctionChange::new);
  }

  /** Why nothing could be sampled, and what to do. */
  public Optional<String> problem() {
    return fields.optionalText("problem");
  }

  @Override
  public String toString() {
    return contender() + " against " + baseline() + ": " + problem().orElse(functions().toString());
  }
}
