package dev.bakeoff.stats;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The average of the differences within several pairs of contenders.
 *
 * <p>Each pair counts the same, however many rounds it has. Otherwise the pairs that stayed longest
 * in the rounds, which are the best ones, would speak for all.
 */
final class Contrast {
  private Contrast() {}

  /**
   * The round is the sample, since whatever happens in one may touch all its pairs. If every pair
   * has every round, this is Student's interval of the rounds' average differences. If not, each
   * round adds to the error what it moves the average by.
   */
  static Shift ofRounds(List<Samples> pairs) {
    Map<Integer, Double> moves = new HashMap<>();
    Map<Integer, Double> weights = new HashMap<>();
    double mean = 0;
    int fewest = Integer.MAX_VALUE;
    for (Samples pair : pairs) {
      double[] differences = pair.differences();
      Sample own = Sample.of(differences);
      double scale = pairs.size() * Math.sqrt(own.size() * (own.size() - 1.0));
      for (int i = 0; i < differences.length; i++) {
        moves.merge(pair.rounds[i], (differences[i] - own.mean()) / scale, Double::sum);
        weights.merge(pair.rounds[i], own.varianceOfMean() / own.size(), Double::sum);
      }
      mean += own.mean() / pairs.size();
      fewest = Math.min(fewest, own.size());
    }
    // Rounds that few pairs ran say little about the error, so they count as less than a whole one.
    double total = weights.values().stream().mapToDouble(weight -> weight).sum();
    double rounds = total * total / sumOfSquares(weights);
    return new Shift(mean, Math.sqrt(sumOfSquares(moves)), rounds - 1, fewest);
  }

  /** For contenders that were not interleaved, all of whose samples are independent. */
  static Shift ofBlocks(List<Samples> pairs) {
    List<Shift> shifts = new ArrayList<>();
    for (Samples pair : pairs) {
      shifts.add(meanOf(pair.contender));
      shifts.add(meanOf(pair.baseline).times(-1));
    }
    return Shift.sum(shifts).times(1.0 / pairs.size());
  }

  private static Shift meanOf(double[] values) {
    Sample sample = Sample.of(values);
    return new Shift(
        sample.mean(), Math.sqrt(sample.varianceOfMean()), sample.size() - 1, sample.size());
  }

  private static double sumOfSquares(Map<Integer, Double> byRound) {
    return byRound.values().stream().mapToDouble(value -> value * value).sum();
  }
}
