package dev.bakeoff.api;

import java.util.Optional;
import java.util.OptionalDouble;

/** One contender against the baseline, in one metric. */
public final class Comparison {
  private final Fields fields;

  Comparison(Fields fields) {
    this.fields = fields;
  }

  /** The name of the metric. */
  public String metric() {
    return fields.text("metric");
  }

  /** The name of the first contender that is OK. */
  public String baseline() {
    return fields.text("baseline");
  }

  /** The name of the contender that is judged. */
  public String contender() {
    return fields.text("contender");
  }

  /** How it compares. */
  public Verdict verdict() {
    return fields.word("verdict", Verdict.class);
  }

  /** Its value over the baseline's; empty if values of 0 made it a {@link #difference}. */
  public OptionalDouble ratio() {
    return fields.optionalNumber("ratio");
  }

  /** Its value less the baseline's, where there is no {@link #ratio}. */
  public OptionalDouble difference() {
    return fields.optionalNumber("difference");
  }

  /** The interval of the ratio or the difference; empty with fewer than three rounds. */
  public Optional<Interval> interval() {
    return fields.interval();
  }

  /** The interval's confidence, as a share. */
  public double level() {
    return fields.number("level");
  }

  @Override
  public String toString() {
    return contender()
        + " against "
        + baseline()
        + " in "
        + metric()
        + ": "
        + verdict()
        + ", "
        + (ratio().isPresent()
            ? "ratio " + ratio().getAsDouble()
            : "difference " + difference().orElse(Double.NaN))
        + interval().map(both -> " (" + both.low() + " to " + both.high() + ")").orElse("");
  }
}
