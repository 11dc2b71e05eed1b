package dev.bakeoff.stats;

import static java.util.stream.Collectors.groupingBy;

import dev.bakeoff.model.Metric;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds who is out of the running: by its last round, it was surely behind the present leader. To
 * have trailed a former leader is not enough, since that one may have failed or slowed down since.
 *
 * <p>The test is one-sided, on the pair's rounds. A few rounds tell little of one pair's spread, so
 * it is pooled over the contender and all that are ahead of it. Those behind it are left out, since
 * a hopeless contender is often held back by something steady, such as a wait.
 */
public final class Race {
  /** Among fewer, nobody is dropped. */
  public static final int FEWEST_CONTENDERS = 5;

  /** How often the true best may be dropped, over all looks and all rivals. */
  private static final double ALPHA = 0.01;

  /** More would gain almost nothing, and each would need a quantile of its own. */
  private static final int MOST_FREEDOM = 100;

  private Race() {}

  /** Every round from 3 to 8, and then four rounds in each doubling: 10, 12, 14, 16, 20, 24… */
  public static boolean isLook(int round) {
    return round >= Judge.FEWEST_ROUNDS && round % roundsToNextLook(round) == 0;
  }

  private static int roundsToNextLook(int round) {
    return Math.max(1, Integer.highestOneBit(round) / 4);
  }

  /** The looks' shares add up to {@link #ALPHA}. Early ones get most, since they save most. */
  private static double alphaAt(int look) {
    return ALPHA * Judge.FEWEST_ROUNDS * (1.0 / look - 1.0 / (look + roundsToNextLook(look)));
  }

  /** The names of those candidates that are out of the running among the ranked, best first. */
  public static Set<String> beaten(
      List<ContenderResult> candidates,
      List<ContenderResult> bestFirst,
      Metric metric,
      double margin) {
    Set<String> beaten = new HashSet<>();
    candidates.stream()
        .collect(groupingBy(ContenderResult::lastRound))
        .forEach(
            (round, own) -> {
              if (isLook(round)) {
                Set<String> behind = behindAt(round, bestFirst, metric, margin);
                own.stream()
                    .map(ContenderResult::name)
                    .filter(behind::contains)
                    .forEach(beaten::add);
              }
            });
    return beaten;
  }

  private static Set<String> behindAt(
      int look, List<ContenderResult> bestFirst, Metric metric, double margin) {
    ContenderResult leader = bestFirst.get(0).upTo(look);
    List<ContenderResult> field =
        bestFirst.stream()
            .filter(each -> each.lastRound() >= look)
            .map(each -> each.upTo(look))
            .filter(each -> each.lastRound() == look && !each.isThin(metric))
            .toList();
    boolean logs =
        Stream.concat(Stream.of(leader), field.stream())
            .allMatch(each -> Samples.isPositive(each.values(metric)));
    // Quantiles are of two-sided intervals, and only one side can drop the best.
    double alpha = 2 * alphaAt(look) / Math.max(1, field.size() - 1);
    Set<String> behind = new HashSet<>();
    Spread spread = new Spread();
    for (Scores.Score score : Scores.bestFirst(field, metric, true)) {
      Samples own = Samples.paired(score.contender(), score.contender(), metric);
      spread.add(logs ? own.logs() : own, score.mean());
      Samples pair = Samples.paired(leader, score.contender(), metric);
      if (pair.size() >= Judge.FEWEST_ROUNDS) {
        Shift shift = spread.shift(Sample.of((logs ? pair.logs() : pair).differences()));
        double gap = metric.lowerIsBetter() ? shift.mean() : -shift.mean();
        double tolerance =
            logs ? Math.log1p(margin) : margin * Math.abs(Sample.of(pair.baseline).mean());
        if (gap > tolerance && gap > shift.reach(alpha)) {
          behind.add(score.contender().name());
        }
      }
    }
    return behind;
  }

  /** How far trials stray from their contenders' means, beyond what their rounds explain. */
  private static final class Spread {
    /** By its number, the sum of a round's deviations and how many they are. */
    private final Map<Integer, double[]> rounds = new HashMap<>();

    private double squares;
    private int deviations;

    void add(Samples own, double mean) {
      deviations += own.size() - 1;
      for (int i = 0; i < own.size(); i++) {
        double[] round = rounds.computeIfAbsent(own.rounds[i], unused -> new double[2]);
        double deviation = own.contender[i] - mean;
        if (round[1] > 0) {
          squares += Math.pow(deviation - round[0] / round[1], 2) * round[1] / (round[1] + 1);
        }
        round[0] += deviation;
        round[1]++;
      }
    }

    /**
     * A pair's mean difference, with the pooled spread. If the pair's own is larger, the excess is
     * added, and is only as well known as the pair's rounds make it.
     */
    Shift shift(Sample pair) {
      int size = pair.size();
      int freedom = Math.max(size - 1, deviations - (rounds.size() - 1));
      double pooled = 2 * squares / freedom / size;
      double excess = Math.max(0, pair.varianceOfMean() - pooled);
      Shift sum =
          Shift.sum(
              List.of(
                  new Shift(pair.mean(), Math.sqrt(pooled), freedom, size),
                  new Shift(0, Math.sqrt(excess), size - 1, size)));
      return new Shift(
          sum.mean(), sum.error(), Math.min(MOST_FREEDOM, Math.floor(sum.freedom() + 1e-9)), size);
    }
  }
}
