package dev.bakeoff.stats;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.text.Amounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Finds contenders that change against the others as the rounds go by, as a leak does. */
final class Drift {
  private static final double ALPHA = 0.002;
  private static final double SMALLEST_CHANGE = 0.05;
  private static final int FEWEST_ROUNDS = 5;

  private Drift() {}

  static List<Caveat> find(List<ContenderResult> contenders, Metric metric, double margin) {
    List<ContenderResult> usable =
        contenders.stream()
            .filter(
                contender ->
                    contender.values(metric).length >= FEWEST_ROUNDS
                        && Samples.isPositive(contender.values(metric)))
            .toList();
    if (usable.size() < 2) {
      return List.of();
    }
    // One that was dropped would hide whatever happened after it left.
    int last = usable.stream().mapToInt(ContenderResult::lastRound).max().orElseThrow();
    ContenderResult steady =
        steadiest(usable.stream().filter(each -> each.lastRound() == last).toList(), metric);
    List<Caveat> caveats = new ArrayList<>();
    for (ContenderResult contender : usable) {
      Samples shared = Samples.paired(steady, contender, metric);
      int rounds = shared.size();
      if (rounds < FEWEST_ROUNDS) {
        continue;
      }
      Trend trend = Trend.of(shared.rounds, shared.logs().differences());
      double change = trend.slope * (shared.rounds[rounds - 1] - shared.rounds[0]);
      if (Math.abs(change) > Math.log1p(Math.max(margin, SMALLEST_CHANGE))
          && Math.abs(trend.slope)
              > trend.error * Sample.student(rounds - 2, ALPHA / (usable.size() - 1))) {
        caveats.add(
            CaveatCode.DRIFT.about(
                contender.name(),
                "Its "
                    + metric.name()
                    + (change > 0 ? " rose " : " fell ")
                    + Amounts.percent(Math.abs(Math.expm1(change)))
                    + " against "
                    + steady.name()
                    + " over "
                    + rounds
                    + " rounds, so the ratio depends on how long the study runs. Look for a leak or"
                    + " for state that builds up, and reset it with --prepare."));
      }
    }
    return caveats;
  }

  /** The contender with the median trend stands for the machine; of two, the flatter. */
  private static ContenderResult steadiest(List<ContenderResult> contenders, Metric metric) {
    ToDoubleFunction<ContenderResult> slope =
        contender -> {
          Samples own = Samples.paired(contender, contender, metric).logs();
          return Trend.of(own.rounds, own.contender).slope;
        };
    List<ContenderResult> sorted =
        contenders.stream().sorted(Comparator.comparingDouble(slope)).toList();
    ContenderResult lower = sorted.get((sorted.size() - 1) / 2);
    ContenderResult upper = sorted.get(sorted.size() / 2);
    return Math.abs(slope.applyAsDouble(lower)) <= Math.abs(slope.applyAsDouble(upper))
        ? lower
        : upper;
  }

  /** A least-squares slope per round, and its standard error. */
  private record Trend(double slope, double error) {
    static Trend of(int[] rounds, double[] values) {
      int count = values.length;
      Sample sample = Sample.of(values);
      Sample when = Sample.of(Arrays.stream(rounds).asDoubleStream().toArray());
      double roundSquares = when.variance() * (count - 1);
      double products = 0;
      for (int i = 0; i < count; i++) {
        products += (rounds[i] - when.mean()) * (values[i] - sample.mean());
      }
      double slope = products / roundSquares;
      double residual = Math.max(0, sample.variance() * (count - 1) - slope * products);
      return new Trend(slope, Math.sqrt(residual / (count - 2) / roundSquares));
    }
  }
}
