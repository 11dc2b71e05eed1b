package dev.bakeoff.worker;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Outcome;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a worker's job gave, or the failure that stands for it.
 *
 * @param outcome it has no figures; unless it is OK, it has the reason
 * @param content what the job gave, which is there exactly when the outcome is OK
 */
public record TaskReply<R>(Outcome outcome, @Nullable R content) {
  static <R> TaskReply<R> of(R content) {
    return new TaskReply<>(Outcome.measured(Map.of()), content);
  }

  static <R> TaskReply<R> failed(WorkerFailure failure) {
    return new TaskReply<>(failure.outcome(), null);
  }

  public boolean ok() {
    return outcome.ok();
  }

  /** What the job gave. Call this only if the reply is {@link #ok}. */
  public R get() {
    return requireNonNull(content, outcome.reason());
  }
}
