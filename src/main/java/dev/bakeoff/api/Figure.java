package dev.bakeoff.api;

import java.util.Optional;

/** One metric of one contender, over its trials. */
public final class Figure {
  private final Fields fields;

  Figure(Fields fields) {
    this.fields = fields;
  }

  /** The base unit of its values: {@code s}, {@code B}, {@code 1/s}, or {@code 1} for counts. */
  public String unit() {
    return fields.text("unit");
  }

  /** Whether less of it is better. */
  public boolean lowerIsBetter() {
    return fields.text("better").equals("lower");
  }

  /** The mean. */
  public double mean() {
    return fields.number("mean");
  }

  /** The 95% interval of the mean; empty after a single trial. */
  public Optional<Interval> interval() {
    return fields.interval();
  }

  /** The median. */
  public double median() {
    return fields.number("median");
  }

  /** The least value. */
  public double min() {
    return fields.number("min");
  }

  /** The greatest value. */
  public double max() {
    return fields.number("max");
  }

  @Override
  public String toString() {
    return mean() + " " + unit();
  }
}
