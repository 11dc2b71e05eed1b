package dev.bakeoff.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The regressions that a study must not show.
 *
 * @param limits none if the study has no gate
 * @param failIfUndecided whether a gate that can neither pass nor trip changes the exit code
 * @param allowNotInterleaved whether it may judge samples that were not interleaved
 */
public record Gate(List<Limit> limits, boolean failIfUndecided, boolean allowNotInterleaved) {
  public static final Gate NONE = new Gate(List.of(), false, false);

  /**
   * How much worse than its baseline a contender may be.
   *
   * @param metric null for the primary metric of each case
   * @param request the one request of a mix or a scenario that it is about; null for the whole
   * @param share of the baseline's value
   */
  public record Limit(@Nullable String metric, @Nullable String request, double share) {}

  /** A gate with one limit, on the primary metric. */
  public static Gate onPrimary(double share, boolean failIfUndecided, boolean allowNotInterleaved) {
    return new Gate(List.of(new Limit(null, null, share)), failIfUndecided, allowNotInterleaved);
  }

  public boolean isSet() {
    return !limits.isEmpty();
  }

  /** The limit on the primary metric, if there is one. */
  public @Nullable Double primaryLimit() {
    return limits.stream()
        .filter(limit -> limit.metric == null && limit.request == null)
        .map(Limit::share)
        .findFirst()
        .orElse(null);
  }
}
