package dev.bakeoff.api;

import java.util.Optional;

/** One value of a grid's parameter against its first, averaged over the other parameters. */
public final class Effect {
  private final Fields fields;

  Effect(Fields fields) {
    this.fields = fields;
  }

  /** The parameter's name. */
  public String parameter() {
    return fields.text("parameter");
  }

  /** The value that this is the effect of. */
  public String value() {
    return fields.text("value");
  }

  /** In the primary metric; empty if no two ranked contenders differ in just these values. */
  public Optional<Comparison> comparison() {
    return fields.object("comparison").map(Comparison::new);
  }

  @Override
  public String toString() {
    return parameter() + " = " + comparison().map(Comparison::toString).orElse(value());
  }
}
