package dev.bakeoff.api;

import java.util.Optional;

/** A reason to doubt a figure. */
public final class Caveat {
  private final Fields fields;

  Caveat(Fields fields) {
    this.fields = fields;
  }

  /** Its code, such as {@code near_empty_loop}, which never changes. */
  public String code() {
    return fields.text("code");
  }

  /** Whom it concerns; empty for the whole case. */
  public Optional<String> contender() {
    return fields.optionalText("contender");
  }

  /** What was seen, and what to do. */
  public String message() {
    return fields.text("message");
  }

  @Override
  public String toString() {
    return code() + contender().map(name -> " (" + name + ")").orElse("") + ": " + message();
  }
}
