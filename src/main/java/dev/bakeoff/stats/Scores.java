package dev.bakeoff.stats;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What contenders are ranked by: the mean that ratios compare, of logarithms if all values are
 * positive. Means over different rounds would rank the machine's drift, so where some lack a round,
 * the machine's level in that round is first taken out of its values.
 */
final class Scores {
  /** Only the differences between contenders' means tell anything. */
  record Score(ContenderResult contender, double mean) {}

  private record Value(int contender, double amount) {}

  private final double[] sums;
  private final int[] counts;

  private Scores(int contenders) {
    sums = new double[contenders];
    counts = new int[contenders];
  }

  /** The scores of those among these that have the metric. */
  static List<Score> bestFirst(List<ContenderResult> all, Metric metric, boolean interleaved) {
    List<ContenderResult> contenders =
        all.stream().filter(contender -> contender.values(metric).length > 0).toList();
    boolean logs = contenders.stream().allMatch(each -> Samples.isPositive(each.values(metric)));
    Map<Integer, List<Value>> rounds = new TreeMap<>();
    for (int i = 0; i < contenders.size(); i++) {
      ContenderResult contender = contenders.get(i);
      for (Trial trial : contender.trials()) {
        Double value = contender.value(trial, metric);
        if (value != null) {
          // Trials that were not interleaved share no rounds, so they all count as they are.
          rounds
              .computeIfAbsent(interleaved ? trial.round() : 0, unused -> new ArrayList<>())
              .add(new Value(i, logs ? Math.log(value) : value));
        }
      }
    }
    Scores scores = new Scores(contenders.size());
    scores.addAll(new ArrayList<>(rounds.values()));
    return IntStream.range(0, contenders.size())
        .mapToObj(i -> new Score(contenders.get(i), scores.mean(i)))
        .sorted(Comparator.comparingDouble(each -> metric.lowerIsBetter() ? each.mean : -each.mean))
        .toList();
  }

  /** The fullest rounds go first, since they tie the most contenders to one another. */
  private void addAll(List<List<Value>> rounds) {
    rounds.sort(Comparator.comparingInt(round -> -round.size()));
    List<List<Value>> waiting = rounds;
    while (!waiting.isEmpty()) {
      add(waiting.get(0), 0);
      List<List<Value>> untied = new ArrayList<>();
      waiting = waiting.subList(1, waiting.size());
      while (addTied(waiting, untied)) {
        waiting = untied;
        untied = new ArrayList<>();
      }
    }
  }

  /** Adds the rounds whose level can be told, and says whether there were any. */
  private boolean addTied(List<List<Value>> rounds, List<List<Value>> untied) {
    for (List<Value> round : rounds) {
      double excess = 0;
      int known = 0;
      for (Value value : round) {
        if (counts[value.contender] > 0) {
          excess += value.amount - mean(value.contender);
          known++;
        }
      }
      if (known == 0) {
        untied.add(round);
      } else if (round.size() > 1) {
        // Where everyone has every round, the levels cancel, and would only add rounding errors.
        add(round, round.size() == sums.length ? 0 : excess / known);
      }
    }
    return untied.size() < rounds.size();
  }

  private void add(List<Value> round, double level) {
    for (Value value : round) {
      sums[value.contender] += value.amount - level;
      counts[value.contender]++;
    }
  }

  private double mean(int contender) {
    return sums[contender] / counts[contender];
  }
}
