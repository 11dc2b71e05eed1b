package dev.bakeoff.stats;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Metric;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Who leads in each of a study's cases. Among many cases, chance alone gives some a winner, so each
 * is judged at its own error level divided by their number.
 *
 * @param cases how many the study has
 */
public record Leads(int cases) {
  /**
   * A step of a sweep at which a leader is beaten by a rival that it had beaten.
   *
   * @param winner null if several share the lead now
   */
  public record Flip(int step, String fallen, @Nullable String winner) {}

  /** The contender that beats all the others on the primary metric, if one does. */
  public Optional<ContenderResult> winner(CaseResult result) {
    Agreement both = result.agreement();
    if (both != null) {
      return both.sharedAmong(cases).winner(result.forbiddingAWinner());
    }
    List<ContenderResult> order = result.order();
    boolean won =
        result.winner() != null
            && result.rivals().stream()
                .allMatch(rival -> beats(result, order.get(0), rival, result.primary()));
    return won ? Optional.of(order.get(0)) : Optional.empty();
  }

  /** The flips in a metric along these steps, which the series follow in the same order. */
  public List<Flip> flips(List<CaseResult> steps, List<Series> series, Metric metric) {
    List<Flip> flips = new ArrayList<>();
    // By each series that has led and has not been beaten since, the rivals that it beat.
    Map<String, Set<String>> leaders = new LinkedHashMap<>();
    for (int step = 0; step < steps.size(); step++) {
      CaseResult result = steps.get(step);
      Map<String, ContenderResult> ranked = bestFirst(result, metric, series, step);
      if (ranked.isEmpty()) {
        continue;
      }
      BiPredicate<String, String> beats =
          (one, other) -> beats(result, ranked.get(one), ranked.get(other), metric);
      String first = ranked.keySet().iterator().next();
      List<String> beaten =
          ranked.keySet().stream().skip(1).filter(rival -> beats.test(first, rival)).toList();
      List<String> fallen =
          leaders.entrySet().stream()
              .filter(
                  led -> led.getValue().stream().anyMatch(rival -> beats.test(rival, led.getKey())))
              .map(Map.Entry::getKey)
              .toList();
      if (!fallen.isEmpty()) {
        flips.add(new Flip(step, fallen.get(0), beaten.size() == ranked.size() - 1 ? first : null));
      }
      fallen.forEach(leaders::remove);
      beaten.forEach(leaders::remove);
      leaders.computeIfAbsent(first, unused -> new HashSet<>()).addAll(beaten);
    }
    return flips;
  }

  /** The ranked contenders of a step, by the names of their series. */
  private static Map<String, ContenderResult> bestFirst(
      CaseResult result, Metric metric, List<Series> series, int step) {
    Map<String, String> seriesOf = new LinkedHashMap<>();
    for (Series each : series) {
      each.steps().get(step).ifPresent(contender -> seriesOf.put(contender.name(), each.name()));
    }
    Map<String, ContenderResult> ranked = new LinkedHashMap<>();
    for (ContenderResult contender : result.contenders().bestFirst(metric)) {
      ranked.put(requireNonNull(seriesOf.get(contender.name())), contender);
    }
    return ranked;
  }

  /** A contender that is not ranked at this step is null, and neither wins nor loses. */
  private boolean beats(
      CaseResult result,
      @Nullable ContenderResult one,
      @Nullable ContenderResult other,
      Metric metric) {
    Agreement both = result.agreement();
    if (one == null
        || other == null
        || result.judge().sharedAmong(cases).verdict(other, one, metric) != Verdict.BETTER
        || (both != null
            && metric.equals(both.primary())
            && !both.sharedAmong(cases).beats(one, other))) {
      return false;
    }
    List<Caveat> forbidding = Caveats.forbiddingAWinner(result.header(), metric, result.caveats());
    return Caveats.againstPair(one, other, metric, result.judge(), forbidding).isEmpty();
  }
}
