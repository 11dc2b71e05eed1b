package dev.bakeoff.worker;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Outcome;
import dev.bakeoff.text.BadInput;
import org.jspecify.annotations.Nullable;

/**
 * A worker's answer to one request, or the failure that stands for it.
 *
 * @param outcome if it is OK, its values are what the worker's process cost, such as its peak
 *     memory; otherwise it has the reason
 * @param content the task's own record, which is there exactly when the outcome is OK
 */
public record TaskReply<R>(Outcome outcome, @Nullable R content) {
  /** The outcome for a reply that cannot be read, or cannot be true. */
  public static Outcome malformed(BadInput cause) {
    return Outcome.failed("the worker's reply is malformed: " + cause.getMessage());
  }

  public boolean ok() {
    return outcome.ok();
  }

  /** The task's own record. Call this only if the reply is {@link #ok}. */
  public R get() {
    return requireNonNull(content, outcome.reason());
  }
}
