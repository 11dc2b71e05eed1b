package dev.bakeoff.kind.command;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How long each contender takes by itself, as far as a few pilot trials can tell.
 *
 * <p>Contenders are compared by their shortest times and by their means, and the closer match
 * counts. One stall upsets a mean. One trial that had a usually shared core to itself upsets the
 * shortest time, and no later pilot would mend that.
 */
final class PilotTimes {
  private final List<DoubleSummaryStatistics> times;

  /** Starts from one trial of each contender. */
  PilotTimes(List<Outcome> first) {
    times = Stream.generate(DoubleSummaryStatistics::new).limit(first.size()).toList();
    add(first);
  }

  static double seconds(Outcome outcome) {
    return outcome.values().getOrDefault(Metric.WALL_TIME, 0.0);
  }

  /** A busy machine stretches the wall time of a command, but hardly its CPU time. */
  private static double work(Outcome outcome) {
    double seconds = seconds(outcome);
    return Math.min(seconds, outcome.values().getOrDefault(Metric.CPU_TIME, seconds));
  }

  /** Adds one more trial of each. It returns false, and adds nothing, if one has dropped out. */
  boolean add(List<Outcome> outcomes) {
    if (outcomes.size() < times.size()) {
      return false;
    }
    for (int i = 0; i < times.size(); i++) {
      times.get(i).accept(work(outcomes.get(i)));
    }
    return true;
  }

  /** The shortest time of any contender. */
  double shortest() {
    return Arrays.stream(shortestOfEach()).min().orElseThrow();
  }

  /** How many times as long the slowest contender takes as the quickest. */
  double unlikeness() {
    return Math.min(spread(shortestOfEach()), spread(meanOfEach()));
  }

  /**
   * Whether a round in slices kept these times to within a factor. None may be much quicker than it
   * ever was. All may be slower, since noise does that, but none much more so than the rest.
   */
  boolean agreeWith(List<Outcome> sliced, double factor) {
    double[] sinceShortest = changes(shortestOfEach(), sliced);
    return Arrays.stream(sinceShortest).allMatch(change -> change >= 1 / factor)
        && Math.min(spread(sinceShortest), spread(changes(meanOfEach(), sliced))) <= factor;
  }

  private double[] shortestOfEach() {
    return times.stream().mapToDouble(DoubleSummaryStatistics::getMin).toArray();
  }

  private double[] meanOfEach() {
    return times.stream().mapToDouble(DoubleSummaryStatistics::getAverage).toArray();
  }

  private static double[] changes(double[] before, List<Outcome> after) {
    return IntStream.range(0, before.length)
        .mapToDouble(i -> work(after.get(i)) / before[i])
        .toArray();
  }

  /** The largest value over the smallest. */
  private static double spread(double[] values) {
    DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
    return range.getMax() / range.getMin();
  }
}
