package dev.bakeoff.api;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.OptionalDouble;

/** What one contender made of one request of a mix, a scenario or a replay, over all trials. */
public final class Request {
  private final Fields fields;

  Request(Fields fields) {
    this.fields = fields;
  }

  /** Its name, such as {@code GET /search}. */
  public String name() {
    return fields.text("name");
  }

  /** How often it was sent. */
  public long count() {
    return (long) fields.number("count");
  }

  /** How often it went wrong. */
  public long errors() {
    return (long) fields.number("errors");
  }

  /** Its mean latency in seconds; empty if it was never answered. */
  public OptionalDouble latencyMean() {
    return fields.optionalNumber("latency_mean");
  }

  /** Its mean latency and its percentiles against the baseline's; none for the baseline itself. */
  public List<Comparison> comparisons() {
    return fields.list("comparisons", Comparison::new);
  }

  /**
   * Its mean latency against the baseline's.
   *
   * @throws NoSuchElementException if the two were not compared
   */
  public Comparison comparison() {
    return comparisons().stream()
        .findFirst()
        .orElseThrow(() -> new NoSuchElementException(name() + " was not compared"));
  }

  @Override
  public String toString() {
    return name() + comparisons().stream().findFirst().map(each -> ": " + each).orElse("");
  }
}
