package dev.bakeoff.api;

import java.util.Locale;
import java.util.Optional;

/** A function whose time clearly changed, with that of the libraries that it calls. */
public final class FunctionChange {
  private final Fields fields;

  FunctionChange(Fields fields) {
    this.fields = fields;
  }

  /** Its name, or {@code (waiting)} for the time off the CPU. */
  public String name() {
    return fields.text("name");
  }

  /** Its source file or its library, if either is known. */
  public Optional<String> file() {
    return fields.optionalText("file");
  }

  /** A share of the baseline's whole time: 0.05 adds 5%, and a saving is negative. */
  public double change() {
    return fields.number("change");
  }

  /** Bounds on the change. */
  public Interval interval() {
    return fields.interval().orElseThrow();
  }

  /** Whether the diff from the baseline's revision touches it. */
  public boolean changed() {
    return Boolean.TRUE.equals(fields.map().get("changed"));
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%s %+.1f%%", name(), 100 * change());
  }
}
