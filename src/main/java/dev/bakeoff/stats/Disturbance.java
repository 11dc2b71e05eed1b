package dev.bakeoff.stats;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Trial;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What other programs did to the trials of one case, and those trials without it. All trials of a
 * round are treated alike, so that no contender gains from being easier to account for:
 *
 * <ul>
 *   <li>If each knows how long it queued for a CPU, that time is taken out of its figures.
 *   <li>Where many rounds are not like that, those that met a busy machine are left out.
 * </ul>
 *
 * @param trials all that were given. Those that do not count have {@link Fact#LEFT_OUT}
 * @param queueingShare how much of the measured time was taken out
 * @param crowdedRounds those that met a busy machine, in a case whose queueing is not known
 * @param leavesRoundsOut false if there are none, or too few others
 * @param secondsWaited how long sliced turns were held back for a quiet moment
 */
public record Disturbance(
    List<Trial> trials,
    double queueingShare,
    int crowdedRounds,
    boolean leavesRoundsOut,
    double secondsWaited) {
  /** A quiet machine stays below these shares, and its figures stay just as they were measured. */
  private static final double LEAST_QUEUEING = 0.01;

  private static final double LEAST_ROUNDS = 0.1;

  /**
   * With fewer rounds than this, leaving some out widens an interval more than their noise does.
   */
  private static final int FEWEST_KEPT = 10;

  /** Longer trials seldom escape a neighbour, and those that do tend to be the quick ones. */
  private static final double SHORT_TRIAL_SECONDS = 0.5;

  public static Disturbance of(CaseHeader header, List<Trial> trials) {
    Set<Integer> rounds = new HashSet<>();
    Set<Integer> unknown = new HashSet<>();
    Set<Integer> crowded = new HashSet<>();
    double waited = 0;
    for (Trial trial : trials) {
      Outcome outcome = trial.outcome();
      waited += outcome.get(Fact.WAITED_FOR_QUIET).orElse(0.0);
      rounds.add(trial.round());
      // Contenders that did not take turns have no rounds in which to be treated alike.
      if (!header.interleaved() || (outcome.ok() && outcome.get(Fact.UNQUEUED).isEmpty())) {
        unknown.add(trial.round());
      }
      if (header.interleaved() && outcome.is(Fact.CROWDED)) {
        crowded.add(trial.round());
      }
    }
    // Crowded rounds go whether their queueing is known or not. Otherwise a contender that sleeps
    // only in some rounds would lose just those.
    if (Math.min(unknown.size(), crowded.size()) < LEAST_ROUNDS * rounds.size()) {
      crowded.clear();
    }
    double queueing = queueingShare(trials, unknown);
    boolean unqueues = queueing >= LEAST_QUEUEING;
    boolean leavesOut = !crowded.isEmpty() && canDoWithout(crowded, trials);
    List<Trial> cleared =
        trials.stream()
            .map(each -> unqueues && !unknown.contains(each.round()) ? unqueued(each) : each)
            .map(each -> leavesOut && crowded.contains(each.round()) ? leftOut(each) : each)
            .toList();
    return new Disturbance(cleared, unqueues ? queueing : 0, crowded.size(), leavesOut, waited);
  }

  /** The mean over the trials, each by the first of its times. */
  private static double queueingShare(List<Trial> trials, Set<Integer> unknown) {
    double sum = 0;
    for (Trial trial : trials) {
      Map<String, Double> unqueued = trial.outcome().get(Fact.UNQUEUED).orElse(Map.of());
      if (!unknown.contains(trial.round())) {
        for (Map.Entry<Metric, Double> value : trial.outcome().values().entrySet()) {
          Double without = unqueued.get(value.getKey().name());
          if (without != null && value.getValue() > 0) {
            sum += 1 - without / value.getValue();
            break;
          }
        }
      }
    }
    return sum / Math.max(1, trials.size());
  }

  private static boolean canDoWithout(Set<Integer> crowded, List<Trial> trials) {
    Map<Integer, Long> kept =
        trials.stream()
            .filter(trial -> !crowded.contains(trial.round()))
            .collect(groupingBy(Trial::contender, counting()));
    Set<Integer> failed = new HashSet<>();
    double wholeSeconds = 0;
    for (Trial trial : trials) {
      if (!trial.outcome().ok()) {
        failed.add(trial.contender());
      }
      wholeSeconds += trial.outcome().get(Fact.SLICES).isPresent() ? 0 : trial.elapsed();
    }
    return wholeSeconds <= SHORT_TRIAL_SECONDS * trials.size()
        && trials.stream()
            .map(Trial::contender)
            .allMatch(id -> failed.contains(id) || kept.getOrDefault(id, 0L) >= FEWEST_KEPT);
  }

  private static Trial unqueued(Trial trial) {
    Outcome outcome = trial.outcome();
    Map<String, Double> unqueued = outcome.get(Fact.UNQUEUED).orElse(Map.of());
    Map<Metric, Double> values = new LinkedHashMap<>(outcome.values());
    values.replaceAll((metric, value) -> unqueued.getOrDefault(metric.name(), value));
    return trial.with(
        new Outcome(
            outcome.status(), outcome.reason(), values, outcome.caveats(), outcome.evidence()));
  }

  private static Trial leftOut(Trial trial) {
    return trial.with(trial.outcome().with(Fact.LEFT_OUT, true));
  }
}
