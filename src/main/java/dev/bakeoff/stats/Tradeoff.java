package dev.bakeoff.stats;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Metric;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which contenders of a case nothing beats on both of two metrics. A rival beats one if it is
 * surely better on one metric, and on the other surely better too, or the same and not surely
 * worse.
 *
 * @param points the ranked contenders that have both metrics, best first on the first
 */
public record Tradeoff(Metric first, Metric second, List<Point> points) {
  /**
   * One contender's place.
   *
   * @param beatenBy null for a contender that nothing surely beats
   * @param tooNoisy whether the figures are too unsure to tell if anything beats it
   */
  public record Point(ContenderResult contender, @Nullable String beatenBy, boolean tooNoisy) {
    public boolean onTheFront() {
      return beatenBy == null && !tooNoisy;
    }
  }

  /** Empty unless two names are given, and the case has both metrics. */
  public static Optional<Tradeoff> of(CaseResult result, List<String> names) {
    List<Metric> metrics =
        names.stream().flatMap(name -> result.contenders().metric(name).stream()).toList();
    return metrics.size() == 2
        ? Optional.of(of(result, metrics.get(0), metrics.get(1)))
        : Optional.empty();
  }

  public static Tradeoff of(CaseResult result, Metric first, Metric second) {
    Map<String, Integer> placeOnSecond = new HashMap<>();
    result
        .contenders()
        .bestFirst(second)
        .forEach(each -> placeOnSecond.put(each.name(), placeOnSecond.size()));
    List<ContenderResult> all =
        result.contenders().bestFirst(first).stream()
            .filter(each -> placeOnSecond.containsKey(each.name()))
            .toList();
    // Only those that lead by their means are tried as rivals, which keeps a large case quick.
    List<ContenderResult> leaders = new ArrayList<>();
    int bestPlace = Integer.MAX_VALUE;
    for (ContenderResult contender : all) {
      int place = requireNonNull(placeOnSecond.get(contender.name()));
      if (place < bestPlace) {
        leaders.add(contender);
        bestPlace = place;
      }
    }
    List<ContenderResult> rivals = all.size() <= 100 ? all : leaders;
    List<Point> points = new ArrayList<>();
    for (ContenderResult contender : all) {
      Optional<String> beatenBy =
          Stream.concat(leaders.stream(), rivals.stream())
              .filter(rival -> beats(result.judge(), rival, contender, List.of(first, second)))
              .map(ContenderResult::name)
              .findFirst();
      boolean tooNoisy =
          beatenBy.isEmpty()
              && rivals.stream()
                  .filter(rival -> !rival.name().equals(contender.name()))
                  .anyMatch(
                      rival -> mightBeat(result.judge(), rival, contender, List.of(first, second)));
      points.add(new Point(contender, beatenBy.orElse(null), tooNoisy));
    }
    return new Tradeoff(first, second, points);
  }

  public List<String> unbeaten() {
    return points.stream()
        .filter(point -> point.beatenBy == null)
        .map(point -> point.contender.name())
        .toList();
  }

  /** Whether more rounds could still show that the rival beats the contender. */
  private static boolean mightBeat(
      Judge judge, ContenderResult rival, ContenderResult contender, List<Metric> metrics) {
    List<Comparison> both =
        metrics.stream()
            .flatMap(metric -> judge.compare(contender, rival, metric).stream())
            .toList();
    return both.stream().noneMatch(each -> differs(each) && each.worsening() > 0)
        && both.stream().anyMatch(each -> each.verdict() == Verdict.UNDECIDED);
  }

  private static boolean differs(Comparison comparison) {
    Interval interval = comparison.interval();
    return interval != null && !interval.contains(comparison.isRatio() ? 1 : 0);
  }

  private static boolean beats(
      Judge judge, ContenderResult rival, ContenderResult contender, List<Metric> metrics) {
    boolean betterOnOne = false;
    for (Metric metric : metrics) {
      Comparison comparison = judge.compare(contender, rival, metric).orElse(null);
      if (comparison == null || comparison.interval() == null) {
        return false;
      }
      boolean differs = differs(comparison);
      if (differs ? comparison.worsening() > 0 : comparison.verdict() != Verdict.SAME) {
        return false;
      }
      betterOnOne |= differs;
    }
    return betterOnOne;
  }
}
