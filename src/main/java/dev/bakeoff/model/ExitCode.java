package dev.bakeoff.model;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a command ended.
 *
 * @param number null if an imported file says only that a signal ended it
 */
public record ExitCode(@Nullable Integer number) {
  public static final ExitCode SUCCESS = new ExitCode(0);
  public static final ExitCode SIGNAL = new ExitCode(null);

  /** The words that follow "it ended with". */
  public String phrase() {
    return number == null ? "a signal" : number.toString();
  }

  // Java links a record's own equals and hashCode at their first call, which would add tens of
  // milliseconds to every run.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ExitCode code && Objects.equals(number, code.number);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(number);
  }
}
