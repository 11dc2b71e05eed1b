package dev.bakeoff.stats;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Lineup;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Trial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The contenders of one case, with the trials that count: those of complete rounds. */
public record Standings(List<Standing> all, int rounds, List<Metric> metrics, boolean interleaved) {
  public static Standings of(Lineup lineup, List<Trial> trials) {
    Map<String, List<Trial>> byName = new HashMap<>();
    Set<Metric> metrics = new LinkedHashSet<>();
    for (Trial trial : trials) {
      byName.computeIfAbsent(trial.contender(), name -> new ArrayList<>()).add(trial);
      metrics.addAll(trial.outcome().values().keySet());
    }
    List<Standing> all =
        lineup.entrants().stream()
            .map(entrant -> new Standing(entrant, byName.getOrDefault(entrant.name(), List.of())))
            .toList();
    int rounds =
        all.stream()
            .filter(Standing::ranked)
            .mapToInt(standing -> standing.trials().size())
            .min()
            .orElseGet(() -> trials.stream().mapToInt(Trial::round).max().orElse(0));
    if (lineup.interleaved()) {
      all =
          all.stream()
              .map(
                  standing ->
                      standing.ranked()
                          ? new Standing(standing.entrant(), standing.trials().subList(0, rounds))
                          : standing)
              .toList();
    }
    return new Standings(all, rounds, List.copyOf(metrics), lineup.interleaved());
  }

  /** Those still in the race; the first is the one that the others are compared with. */
  public List<Standing> ranked() {
    return all.stream().filter(Standing::ranked).toList();
  }

  public Optional<Metric> metric(String name) {
    return metrics.stream().filter(metric -> metric.name().equals(name)).findFirst();
  }

  /** The ranked contenders that have the metric, best first by the mean that ratios compare. */
  public List<Standing> bestFirst(Metric metric) {
    List<Standing> measured =
        ranked().stream().filter(standing -> standing.values(metric).length > 0).toList();
    boolean logs =
        measured.stream().allMatch(standing -> Samples.isPositive(standing.values(metric)));
    Map<String, Double> scores = new HashMap<>();
    for (Standing standing : measured) {
      double mean =
          Arrays.stream(standing.values(metric))
              .map(value -> logs ? Math.log(value) : value)
              .average()
              .orElseThrow();
      scores.put(standing.name(), metric.lowerIsBetter() ? mean : -mean);
    }
    return measured.stream()
        .sorted(Comparator.comparingDouble(standing -> requireNonNull(scores.get(standing.name()))))
        .toList();
  }

  Judge judge(boolean earlyLook, double margin) {
    return Judge.of(earlyLook, ranked().size(), margin, interleaved);
  }

  /** An early look: is everyone decided against both the baseline and the leader? */
  public boolean settled(String primary, double margin) {
    Optional<Metric> metric = metric(primary);
    List<Standing> order = metric.map(this::bestFirst).orElse(List.of());
    if (order.isEmpty()) {
      return false;
    }
    Judge judge = judge(true, margin);
    for (Standing reference : List.of(ranked().get(0), order.get(0))) {
      for (Standing other : order) {
        if (!other.name().equals(reference.name())
            && judge.verdict(reference, other, metric.get()) == Verdict.UNDECIDED) {
          return false;
        }
      }
    }
    return true;
  }
}
