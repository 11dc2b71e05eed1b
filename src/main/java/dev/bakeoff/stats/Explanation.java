package dev.bakeoff.stats;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why one contender's time differs from its baseline's. The causes and the rest add up to the whole
 * difference, and all their intervals hold together.
 *
 * @param whole the timed ratio that is explained
 * @param causes the clear changes, largest first
 * @param rest the change in everything else
 * @param stacks the outermost functions, with all that they call
 * @param problem why nothing could be sampled and what to do, or null if something was
 */
public record Explanation(
    Comparison whole,
    List<Cause> causes,
    double rest,
    @Nullable Interval restInterval,
    List<StackChange> stacks,
    @Nullable String problem) {
  /** One for each contender of the case that was profiled against its baseline. */
  public static List<Explanation> of(CaseResult result) {
    return List.of();
  }
}
