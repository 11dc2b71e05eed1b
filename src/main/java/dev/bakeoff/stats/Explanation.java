package dev.bakeoff.stats;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Profile;
import dev.bakeoff.model.Profiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why one contender's time differs from its baseline's. The causes and the rest add up to the whole
 * difference, and all their intervals hold together.
 *
 * @param whole the timed ratio that is explained
 * @param causes the clear changes, largest first
 * @param rest the change in everything else
 * @param stacks the outermost functions, with all that they call
 * @param problem why nothing could be sampled and what to do, or null if something was
 */
public record Explanation(
    Comparison whole,
    List<Cause> causes,
    double rest,
    @Nullable Interval restInterval,
    List<StackChange> stacks,
    @Nullable String problem) {
  /** A smaller change is never clear, since the samplers themselves move the time by as much. */
  static final double LEAST_CHANGE = 0.005;

  private static final String TOO_FEW =
      "Too few rounds had samples. Allow more time with --explain-time, or make the work longer.";

  /** One for each contender of the case that was profiled against its baseline. */
  public static List<Explanation> of(CaseResult result) {
    Profiles profiles = result.record().profiles();
    List<Explanation> all = new ArrayList<>();
    explainable(result, profiles.metric())
        .forEach((contender, whole) -> of(result, contender, whole).ifPresent(all::add));
    return all;
  }

  /** By its id, the ratio of each ranked contender's time to the baseline's. */
  public static Map<Integer, Comparison> explainable(CaseResult result, String metric) {
    Map<Integer, Comparison> ratios = new TreeMap<>();
    for (Comparison each : result.comparisons()) {
      if (each.metric().name().equals(metric) && each.isRatio() && !result.header().identical()) {
        ratios.put(result.header().names().indexOf(each.contender()), each);
      }
    }
    return ratios;
  }

  /** Whether more of these rounds would tell little more about this contender. */
  public static boolean isPrecise(CaseResult result, Profiles profiles, int contender) {
    Comparison whole = requireNonNull(explainable(result, profiles.metric()).get(contender));
    return causes(result, profiles, whole).map(Causes::arePrecise).orElse(false);
  }

  private static Optional<Explanation> of(CaseResult result, int contender, Comparison whole) {
    Profiles profiles = result.record().profiles();
    int baseline = result.header().names().indexOf(whole.baseline());
    Optional<String> problem =
        Stream.of(contender, baseline)
            .filter(profiles.problems()::containsKey)
            .map(profiles.problems()::get)
            .findFirst();
    if (problem.isPresent()) {
      return Optional.of(without(whole, problem.get()));
    }
    if (profiles.batches().stream()
        .noneMatch(batch -> batch.containsKey(contender) && batch.containsKey(baseline))) {
      return Optional.empty();
    }
    return Optional.of(
        causes(result, profiles, whole)
            .map(causes -> causes.explain(whole))
            .orElseGet(() -> without(whole, TOO_FEW)));
  }

  /**
   * With this comparison as its whole, if that is of the same metric. Only its interval differs.
   */
  public Explanation restating(Comparison other) {
    return other.metric().equals(whole.metric())
        ? new Explanation(other, causes, rest, restInterval, stacks, problem)
        : this;
  }

  private static Explanation without(Comparison whole, String problem) {
    return new Explanation(whole, List.of(), whole.estimate() - 1, null, List.of(), problem);
  }

  /** Empty if there are too few rounds or samples for an interval. */
  private static Optional<Causes> causes(CaseResult result, Profiles profiles, Comparison whole) {
    int baseline = result.header().names().indexOf(whole.baseline());
    int contender = result.header().names().indexOf(whole.contender());
    List<Profile> before = new ArrayList<>();
    List<Profile> after = new ArrayList<>();
    for (Map<Integer, Profile> batch : profiles.batches()) {
      if (batch.containsKey(baseline) && batch.containsKey(contender)) {
        before.add(batch.get(baseline));
        after.add(batch.get(contender));
      }
    }
    if (!hasEnough(before) || !hasEnough(after) || whole.interval() == null) {
      return Optional.empty();
    }
    List<ContenderResult> all = result.contenders().all();
    return result
        .judge()
        .logRatio(all.get(baseline), all.get(contender), whole.metric())
        .map(logRatio -> new Causes(new PairedStacks(before, after, logRatio)));
  }

  private static boolean hasEnough(List<Profile> batches) {
    return batches.stream().filter(batch -> batch.total() > 0).count() >= Judge.FEWEST_ROUNDS;
  }
}
