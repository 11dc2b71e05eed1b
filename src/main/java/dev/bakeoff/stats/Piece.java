package dev.bakeoff.stats;

import java.util.ArrayList;
import java.util.List;

/**
 * A stretch of a series that is level, or that drifts along a straight line.
 *
 * @param to the place after its last value
 */
record Piece(int from, int to, double mean, double slope) {
  private static final int SHORTEST_DRIFT = 5;

  /** A place that has shown no promise after this many values is not tried again. */
  private static final int PATIENCE = 40;

  /**
   * The pieces with the least sum of squares, where each cut and each slope costs a penalty. This
   * is optimal partitioning, with its hopeless starts pruned.
   */
  static List<Piece> fit(double[] values, double noise) {
    int count = values.length;
    double penalty = penalty(count, noise);
    double[] sums = new double[count + 1];
    double[] moments = new double[count + 1];
    for (int i = 0; i < count; i++) {
      sums[i + 1] = sums[i] + (values[i] - values[0]);
      moments[i + 1] = moments[i] + (values[i] - values[0]) * i;
    }
    // The values' own squares are the same for every partition, so the costs leave them out.
    double[] least = new double[count + 1];
    double[] costs = new double[count];
    Piece[] last = new Piece[count + 1];
    int[] starts = new int[count];
    int open = 0;
    for (int to = 1; to <= count; to++) {
      starts[open++] = to - 1;
      least[to] = Double.POSITIVE_INFINITY;
      for (int i = 0; i < open; i++) {
        int from = starts[i];
        int size = to - from;
        double sum = sums[to] - sums[from];
        double moment = moments[to] - moments[from] - sum * (from + to - 1) / 2;
        double slope = size < SHORTEST_DRIFT ? 0 : moment / spanOf(size);
        double saved = Math.max(0, slope * moment - penalty);
        costs[i] = least[from] + penalty - sum * sum / size - saved;
        if (costs[i] < least[to]) {
          least[to] = costs[i];
          last[to] = new Piece(from, to, values[0] + sum / size, saved > 0 ? slope : 0);
        }
      }
      int kept = 0;
      for (int i = 0; i < open; i++) {
        if (costs[i] <= least[to] + penalty * (to - starts[i] > PATIENCE ? 0.8 : 2)) {
          starts[kept++] = starts[i];
        }
      }
      open = kept;
    }
    List<Piece> pieces = new ArrayList<>();
    for (int to = count; to > 0; to = last[to].from) {
      pieces.add(0, last[to]);
    }
    return pieces;
  }

  /** What a cut or a slope must save, in a series of this length. */
  static double penalty(int count, double noise) {
    return noise * noise * (4 + 2 * Math.log(count));
  }

  /** The sum of the squared distances of so many places from their middle. */
  static double spanOf(int size) {
    return size * (size * (double) size - 1) / 12;
  }

  int size() {
    return to - from;
  }

  double at(double place) {
    return mean + slope * (place - (from + to - 1) / 2.0);
  }

  /** The variance of the level at either end, in units of one value's. */
  double varianceAtEnds() {
    return (slope == 0 ? 1.0 : 4.0) / size();
  }
}
