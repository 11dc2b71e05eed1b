package dev.bakeoff.stats;

import dev.bakeoff.model.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one parameter of a grid does to a metric, averaged over the other parameters.
 *
 * <p>Two values are compared only in pairs of contenders that agree in all else, and in the rounds
 * that both ran. So a combination that failed, or left the rounds early, cannot lend the effect of
 * its other settings to this one.
 *
 * @param baseline the first value that has a ranked contender
 * @param values the others, in their order
 */
public record Effect(String parameter, String baseline, List<Value> values) {
  /**
   * One value against the baseline's.
   *
   * @param combinations how many combinations of the other parameters there are
   * @param compared in how many of them both values have figures, and are ranked
   * @param comparison null if there is no such combination
   * @param reverses whether it is surely better in one combination, and surely worse in another
   */
  public record Value(
      String value,
      int combinations,
      int compared,
      @Nullable Comparison comparison,
      boolean reverses) {}

  /** Whether a parameter makes a difference. */
  public enum Weight {
    MATTERS,
    SAME,
    UNDECIDED
  }

  /** Two contenders that differ in one parameter. */
  private record Pair(ContenderResult baseline, ContenderResult contender) {}

  /** The effects on each metric that decides the case, one metric after the other. */
  public static List<Effect> of(CaseResult result) {
    return result.deciding().stream().flatMap(metric -> of(result, metric).stream()).toList();
  }

  /** The effect of each parameter, the largest first; none unless the contenders are a grid. */
  public static List<Effect> of(CaseResult result, Metric metric) {
    // A --reference stands beside the grid, and has none of its parameters.
    List<ContenderResult> grid =
        result.contenders().all().stream().filter(each -> !settings(each).isEmpty()).toList();
    if (grid.size() < 2 || !isGrid(grid)) {
      return List.of();
    }
    Map<String, Map<String, List<ContenderResult>>> byParameter = new LinkedHashMap<>();
    for (ContenderResult contender : grid) {
      settings(contender)
          .forEach(
              (parameter, value) ->
                  byParameter
                      .computeIfAbsent(parameter, unused -> new LinkedHashMap<>())
                      .computeIfAbsent(value, unused -> new ArrayList<>())
                      .add(contender));
    }
    byParameter.values().removeIf(byValue -> byValue.size() < 2);
    int ratios = byParameter.values().stream().mapToInt(byValue -> byValue.size() - 1).sum();
    // The case's error level is shared among these ratios, in place of the baseline's rivals.
    double alpha = result.judge().alpha() * result.judge().rivals() / ratios;
    List<Effect> effects = new ArrayList<>();
    byParameter.forEach(
        (parameter, byValue) ->
            of(parameter, byValue, result, metric, alpha).ifPresent(effects::add));
    effects.sort(Comparator.comparingDouble(effect -> -effect.span()));
    return effects;
  }

  private static Map<String, String> settings(ContenderResult contender) {
    return contender.header().parameters();
  }

  /** Rivals that share their parameters, as revisions do, differ in something else. */
  private static boolean isGrid(List<ContenderResult> contenders) {
    return contenders.stream().map(Effect::settings).distinct().count() == contenders.size();
  }

  private static Optional<Effect> of(
      String parameter,
      Map<String, List<ContenderResult>> byValue,
      CaseResult result,
      Metric metric,
      double alpha) {
    Optional<String> baseline =
        byValue.entrySet().stream()
            .filter(each -> each.getValue().stream().anyMatch(ContenderResult::ranked))
            .map(Map.Entry::getKey)
            .findFirst();
    if (baseline.isEmpty()) {
      return Optional.empty();
    }
    Map<Map<String, String>, ContenderResult> partners = new HashMap<>();
    for (ContenderResult contender : byValue.getOrDefault(baseline.get(), List.of())) {
      partners.put(others(contender, parameter), contender);
    }
    List<Value> values = new ArrayList<>();
    byValue.forEach(
        (value, contenders) -> {
          if (!value.equals(baseline.get())) {
            List<Pair> pairs = new ArrayList<>();
            for (ContenderResult contender : contenders) {
              ContenderResult partner = partners.get(others(contender, parameter));
              if (partner != null && areComparable(partner, contender, result.judge(), metric)) {
                pairs.add(new Pair(partner, contender));
              }
            }
            Comparison comparison =
                pairs.isEmpty()
                    ? null
                    : compare(baseline.get(), value, pairs, result.judge(), metric, alpha);
            values.add(
                new Value(
                    value,
                    contenders.size(),
                    pairs.size(),
                    comparison,
                    reverses(pairs, result.judge(), metric)));
          }
        });
    return Optional.of(new Effect(parameter, baseline.get(), values));
  }

  private static Map<String, String> others(ContenderResult contender, String parameter) {
    Map<String, String> others = new HashMap<>(settings(contender));
    others.remove(parameter);
    return others;
  }

  private static boolean areComparable(
      ContenderResult one, ContenderResult other, Judge judge, Metric metric) {
    return one.ranked() && other.ranked() && judge.samples(one, other, metric).size() > 0;
  }

  private static boolean reverses(List<Pair> pairs, Judge judge, Metric metric) {
    return pairs.stream()
        .map(pair -> judge.verdict(pair.baseline, pair.contender, metric))
        .toList()
        .containsAll(List.of(Verdict.BETTER, Verdict.WORSE));
  }

  private static Comparison compare(
      String baseline, String value, List<Pair> pairs, Judge judge, Metric metric, double alpha) {
    List<Samples> samples =
        pairs.stream().map(pair -> judge.samples(pair.baseline, pair.contender, metric)).toList();
    boolean ratio = samples.stream().allMatch(Samples::positive);
    List<Samples> scaled = ratio ? samples.stream().map(Samples::logs).toList() : samples;
    Shift shift = judge.paired() ? Contrast.ofRounds(scaled) : Contrast.ofBlocks(scaled);
    if (metric.exact()) {
      shift = shift.exact();
    } else if (pairs.stream()
        .flatMap(pair -> Stream.of(pair.baseline, pair.contender))
        .anyMatch(each -> each.isThin(metric))) {
      shift = new Shift(shift.mean(), shift.error(), shift.freedom(), 0);
    }
    if (ratio) {
      return shift.asRatio(metric, baseline, value, alpha, judge.margin());
    }
    double level =
        samples.stream().mapToDouble(each -> Sample.of(each.baseline).mean()).average().orElse(0);
    return shift.asDifference(metric, baseline, value, alpha, judge.margin() * Math.abs(level));
  }

  /** Its comparisons, for those values that have one. */
  public List<Comparison> comparisons() {
    return values.stream().flatMap(value -> Stream.ofNullable(value.comparison)).toList();
  }

  /** A value that reverses matters, even if its average is no difference at all. */
  public Weight weight() {
    List<Verdict> verdicts = comparisons().stream().map(Comparison::verdict).toList();
    if (verdicts.contains(Verdict.BETTER)
        || verdicts.contains(Verdict.WORSE)
        || values.stream().anyMatch(Value::reverses)) {
      return Weight.MATTERS;
    }
    boolean whole = verdicts.size() == values.size();
    return whole && !verdicts.contains(Verdict.UNDECIDED) ? Weight.SAME : Weight.UNDECIDED;
  }

  /** How far apart its best and its worst value are: in logarithms, if it has ratios. */
  private double span() {
    DoubleSummaryStatistics shifts =
        DoubleStream.concat(
                DoubleStream.of(0),
                comparisons().stream()
                    .mapToDouble(
                        each -> each.isRatio() ? Math.log(each.estimate()) : each.estimate()))
            .summaryStatistics();
    return shifts.getMax() - shifts.getMin();
  }
}
