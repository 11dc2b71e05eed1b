package dev.bakeoff.kind.load.slices;

import dev.bakeoff.engine.SlicePolicy;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.text.Amounts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Holds a round in slices against whole trials. A server that replies before it works, or that is
 * limited by a timer, catches up during its rivals' slices, and nothing but its figures shows that.
 *
 * @param metrics those whose ratios must agree
 * @param tolerance by what share they may differ
 */
record SliceCheck(List<Metric> metrics, double tolerance) {
  private static final int MOST_ROUNDS = 4;

  /**
   * One whole round could agree by luck, so there are at least two, and more while their mean
   * disagrees.
   */
  Optional<String> obstacle(List<Outcome> firstWhole, SlicePolicy.Pilots pilots) {
    List<Outcome> sliced = pilots.together();
    if (!sliced.stream().allMatch(Outcome::ok)) {
      // Only trying shows a clash on a port or a lock that no URL names.
      return Optional.of(
          "a contender that works alone failed beside the others, as on a fixed port");
    }
    List<List<Outcome>> rounds = new ArrayList<>(List.of(firstWhole));
    while (true) {
      rounds.add(pilots.whole());
      if (rounds.get(rounds.size() - 1).size() < sliced.size()) {
        return Optional.of("a contender failed before whole trials had confirmed the slices");
      }
      double gap = metrics.stream().mapToDouble(each -> gap(each, sliced, rounds)).max().orElse(0);
      if (gap <= Math.log1p(tolerance)) {
        return Optional.empty();
      }
      if (rounds.size() == MOST_ROUNDS) {
        return Optional.of(
            "the ratio in slices was "
                + Amounts.percent(Math.expm1(gap))
                + " away from that in whole trials, as when a server works during a rival's turn"
                + " or the machine is too noisy to tell");
      }
    }
  }

  /** The most by which slices change the logarithm of any two contenders' ratio. */
  private static double gap(Metric metric, List<Outcome> sliced, List<List<Outcome>> rounds) {
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    for (int contender = 0; contender < sliced.size(); contender++) {
      double gain = log(metric, sliced.get(contender));
      for (List<Outcome> round : rounds) {
        gain -= log(metric, round.get(contender)) / rounds.size();
      }
      least = Math.min(least, gain);
      most = Math.max(most, gain);
    }
    return most - least;
  }

  private static double log(Metric metric, Outcome trial) {
    return Math.log(trial.values().getOrDefault(metric, 1.0));
  }
}
