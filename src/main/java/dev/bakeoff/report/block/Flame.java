package dev.bakeoff.report.block;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A differential flame graph, which flame.js draws. As with a {@link Chart}, no field may be
 * renamed.
 *
 * @param ratio the contender's whole time over the baseline's
 * @param functions those with a clear change come first, the largest first
 * @param boxes each is followed by its callees
 * @param leftOut how many narrow boxes are not among them
 */
public record Flame(
    String baseline,
    String contender,
    double ratio,
    List<Function> functions,
    List<Box> boxes,
    int leftOut) {
  /**
   * A function, which may have many boxes.
   *
   * @param change its clear change with its interval and notes, or null if it has none
   * @param slower the direction of that change
   */
  public record Function(String name, String file, @Nullable String change, boolean slower) {}

  /**
   * One place of a function in the stacks. Its times are shares of the baseline's whole time.
   *
   * @param depth 0 for an outermost function
   * @param function its index among the functions
   * @param clear whether it holds a part of its function's clear change
   */
  public record Box(int depth, int function, double baseline, double contender, boolean clear) {}
}
