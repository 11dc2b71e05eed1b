package dev.bakeoff.site;

import dev.bakeoff.model.Commit;
import dev.bakeoff.model.Metric;
import dev.bakeoff.stats.Interval;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One case's figures from run to run, for as long as its contender was measured in one way.
 *
 * @param label the case's; empty if it has no parameters
 * @param contender empty if the runs compare revisions of a single contender
 * @param setup counts this contender's lines from 1; 0 if it has only one
 * @param chained whether its values are ratios, multiplied up from the first baseline's figure
 * @param points in the order of history; a run that failed has none
 * @param failed the places, in {@code Trend.runs}, of the runs in which it failed
 */
record Line(
    String label,
    String contender,
    int setup,
    Metric metric,
    boolean chained,
    List<Point> points,
    List<Integer> failed) {

  /**
   * What one run found at one commit. A run of revisions may have several points.
   *
   * @param run its place in {@code Trend.runs}
   * @param commit the one that was really measured, if that is known
   * @param value in the metric's unit
   * @param from the place among the line's points of the one to which a stroke joins it; -1 after a
   *     gap. It is the previous point, unless a branch lies between them
   */
  record Point(
      int run, @Nullable Commit commit, double value, @Nullable Interval bounds, int from) {}
}
