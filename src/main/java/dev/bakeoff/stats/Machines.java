package dev.bakeoff.stats;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.commons.statistics.distribution.FDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;

/** Looks at pooled rounds machine by machine. Each shard counts as a machine of its own. */
public final class Machines {
  private static final double ALPHA = 0.01;

  /** Rounding in the last digits of an exact metric is no disagreement. */
  private static final double SMALLEST_VARIANCE = 1e-18;

  private Machines() {}

  /** One contender against the baseline, in the rounds of one shard. */
  public record Ratio(int shard, int rounds, Comparison comparison) {}

  /** Empty unless the case was pooled from the rounds of several shards. */
  public static List<Ratio> ratios(CaseResult result) {
    List<ContenderResult> ranked = result.contenders().ranked();
    Map<Integer, ContenderResult> baselines = ranked.isEmpty() ? Map.of() : byShard(ranked.get(0));
    List<Ratio> ratios = new ArrayList<>();
    for (int i = 1; i < ranked.size() && baselines.size() > 1; i++) {
      byShard(ranked.get(i))
          .forEach(
              (shard, own) ->
                  result
                      .judge()
                      .compare(requireNonNull(baselines.get(shard)), own, result.primary())
                      .ifPresent(
                          comparison ->
                              ratios.add(new Ratio(shard, own.trials().size(), comparison))));
    }
    return ratios;
  }

  private static Map<Integer, ContenderResult> byShard(ContenderResult contender) {
    Map<Integer, ContenderResult> parts = new TreeMap<>();
    for (Trial trial : contender.trials()) {
      Optional<Integer> shard = trial.outcome().get(Fact.SHARD);
      if (shard.isEmpty()) {
        return Map.of();
      }
      parts
          .computeIfAbsent(
              shard.get(), unused -> new ContenderResult(contender.header(), new ArrayList<>()))
          .trials()
          .add(trial);
    }
    return parts;
  }

  /**
   * A difference between the machines that is beyond chance.
   *
   * @param inDirection whether some machine favours the one, and another the other
   */
  record Disagreement(Caveat caveat, boolean inDirection) {}

  /**
   * The caveat, if the machines disagree and one of them is past a gate's limit. Their average then
   * rules nothing out.
   */
  static Optional<Caveat> pastLimit(
      ContenderResult baseline,
      ContenderResult contender,
      Metric metric,
      Judge judge,
      double limit) {
    Map<Integer, ContenderResult> baselines = byShard(baseline);
    for (Map.Entry<Integer, ContenderResult> own : byShard(contender).entrySet()) {
      ContenderResult reference = requireNonNull(baselines.get(own.getKey()));
      if (judge
          .compare(reference, own.getValue(), metric)
          .filter(
              comparison ->
                  Change.of(comparison, judge.samples(reference, own.getValue(), metric), false)
                          .typical()
                      > limit)
          .isPresent()) {
        return disagreement(baseline, contender, metric, judge).map(Disagreement::caveat);
      }
    }
    return Optional.empty();
  }

  /** The caveat, if some machine favours the one of these two, and another the other. */
  static Optional<Caveat> opposed(
      ContenderResult one, ContenderResult other, Metric metric, Judge judge) {
    return disagreement(one, other, metric, judge)
        .filter(Disagreement::inDirection)
        .map(Disagreement::caveat);
  }

  /** A one-way analysis of variance on the rounds' log ratios. */
  static Optional<Disagreement> disagreement(
      ContenderResult reference, ContenderResult other, Metric metric, Judge judge) {
    Map<Integer, ContenderResult> references = byShard(reference);
    if (references.size() < 2 || reference.name().equals(other.name())) {
      return Optional.empty();
    }
    boolean ratio = Samples.paired(reference, other, metric).positive();
    Map<Integer, Sample> machines = new TreeMap<>();
    byShard(other)
        .forEach(
            (shard, own) -> {
              Samples samples = Samples.paired(requireNonNull(references.get(shard)), own, metric);
              if (samples.size() > 0) {
                machines.put(shard, Sample.of((ratio ? samples.logs() : samples).differences()));
              }
            });
    int rounds = machines.values().stream().mapToInt(Sample::size).sum();
    int freedom = rounds - machines.size();
    if (machines.size() < 2 || (freedom == 0 && !metric.exact())) {
      return Optional.empty();
    }
    double mean =
        machines.values().stream().mapToDouble(each -> each.mean() * each.size()).sum() / rounds;
    double between =
        machines.values().stream()
                .mapToDouble(each -> each.size() * Math.pow(each.mean() - mean, 2))
                .sum()
            / (machines.size() - 1);
    double within =
        machines.values().stream()
                .filter(each -> each.size() > 1)
                .mapToDouble(each -> each.variance() * (each.size() - 1))
                .sum()
            / Math.max(1, freedom);
    if (between < SMALLEST_VARIANCE
        || (within > 0
            && FDistribution.of(machines.size() - 1, freedom).survivalProbability(between / within)
                > ALPHA / judge.rivals())) {
      return Optional.empty();
    }
    // Among many machines some lie on the other side by chance, so it takes more than chance would
    // give.
    double errors = NormalDistribution.of(0, 1).inverseSurvivalProbability(1.0 / machines.size());
    // Nor does a machine favour either if the two are surely within the margin there.
    double margin = ratio ? Math.log1p(judge.margin()) : 0;
    boolean inDirection =
        machines.values().stream()
            .anyMatch(
                each -> {
                  double against = each.mean() * (mean < 0 ? 1 : -1);
                  double error = Math.sqrt(within / each.size());
                  return against > Math.max(0, errors * error) && against + 2 * error > margin;
                });
    return Optional.of(
        new Disagreement(
            caveat(reference, other, metric, machines, ratio, inDirection), inDirection));
  }

  private static Caveat caveat(
      ContenderResult reference,
      ContenderResult other,
      Metric metric,
      Map<Integer, Sample> machines,
      boolean ratio,
      boolean inDirection) {
    Comparator<Map.Entry<Integer, Sample>> byMean =
        Comparator.comparingDouble(each -> each.getValue().mean());
    Function<Map.Entry<Integer, Sample>, String> show =
        each ->
            new Difference(
                        metric,
                        ratio,
                        ratio ? Math.exp(each.getValue().mean()) : each.getValue().mean(),
                        null)
                    .cell()
                + " on shard "
                + each.getKey();
    return CaveatCode.MACHINES_DISAGREE.about(
        other.name(),
        "Against "
            + reference.name()
            + ", its "
            + metric.name()
            + " runs from "
            + show.apply(Collections.min(machines.entrySet(), byMean))
            + " to "
            + show.apply(Collections.max(machines.entrySet(), byMean))
            + ", which is beyond chance. "
            + (inDirection
                ? "Which is better depends on the machine"
                : "The pooled ratio is only their average")
            + ", so measure on the sort of machine that matters to you.");
  }
}
