package dev.bakeoff.site;

import dev.bakeoff.site.Line.Point;
import dev.bakeoff.stats.Interval;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change in a line that is beyond its noise.
 *
 * @param at the first point of the new level, at the likeliest place
 * @param before the last point that surely has the old level
 * @param after the first point that surely has the new level
 * @param was the old level, in the metric's unit
 * @param now the new level
 * @param size {@code now} over {@code was} or, unless {@code isRatio}, minus it
 * @param bounds on the size; null if the metric has no noise
 * @param gradual whether it is a drift from {@code before} to {@code after}, with no one step
 * @param undone whether a later step took the line back
 * @param newMachine whether plain figures changed just when the machine did
 * @param remarks sentences on what is doubtful, and on why there is no command
 * @param bisect the command that narrows it, quoted for a shell
 */
record Step(
    Line line,
    Point at,
    Point before,
    Point after,
    double was,
    double now,
    boolean isRatio,
    double size,
    @Nullable Interval bounds,
    boolean gradual,
    boolean undone,
    boolean newMachine,
    List<String> remarks,
    @Nullable String bisect) {

  boolean isWorse() {
    return now > was == line.metric().lowerIsBetter();
  }

  /** For sorting: positive if it is worse. A step from or to zero is beyond every ratio. */
  double worsening() {
    return (isWorse() ? 1 : -1) * (isRatio ? Math.abs(Math.log(size)) : Double.MAX_VALUE);
  }
}
