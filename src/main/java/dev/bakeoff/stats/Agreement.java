package dev.bakeoff.stats;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Timing;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Judges streams by two metrics that must agree: the primary, which is about their ends, and the
 * time to the first event. One contender beats another if it is better in either, and is surely no
 * worse than the margin in both.
 *
 * @param judge with half of the case's error level, since either metric can give the win
 * @param order the ranked contenders, best first on the primary metric
 */
public record Agreement(
    Metric primary, Metric firstEvent, Judge judge, List<ContenderResult> order) {

  /**
   * The figure that stands for the first event, if the case has streams. It is the mean, since a
   * trial may hold too few streams for any percentile. A search for the highest rate has none,
   * since it leaves each contender's times at a rate of its own.
   */
  static Optional<Metric> firstEventOf(CaseRecord record, ContenderResults contenders) {
    return contenders.metrics().stream()
        .filter(metric -> metric.is(Metric.Trait.LIMITED_BY_GENERATOR))
        .filter(metric -> metric.equals(Timing.FIRST_EVENT.mean()))
        .findFirst()
        .filter(metric -> !contenders.bestFirst(metric).isEmpty())
        .filter(
            unused ->
                record.trials().stream()
                    .allMatch(trial -> trial.outcome().get(Fact.RATE_TRIES).isEmpty()));
  }

  /** That figure, if it must agree with this primary metric, as it must unless the user chose. */
  public static Optional<Metric> beside(
      String primary, CaseRecord record, ContenderResults contenders) {
    return firstEventOf(record, contenders)
        .filter(unused -> !record.header().primaryChosen() && !isOfFirstEvent(primary));
  }

  static boolean isOfFirstEvent(String metric) {
    return Timing.of(metric).equals(Optional.of(Timing.FIRST_EVENT));
  }

  /** At an error level that holds for so many cases together. */
  Agreement sharedAmong(int cases) {
    return new Agreement(primary, firstEvent, judge.sharedAmong(cases), order);
  }

  public boolean streams(ContenderResult contender) {
    return contender.values(firstEvent).length > 0;
  }

  /** The contender against the other in the primary, and in the first event if both stream. */
  public List<Comparison> comparisons(ContenderResult other, ContenderResult contender) {
    return Stream.of(primary, firstEvent)
        .flatMap(metric -> judge.compare(other, contender, metric).stream())
        .toList();
  }

  /** Whether each of the two is better than the other in one of the metrics. */
  public boolean isMixed(ContenderResult other, ContenderResult contender) {
    List<Comparison> both = comparisons(other, contender);
    return has(both, Verdict.BETTER) && has(both, Verdict.WORSE);
  }

  /** The verdict on both metrics together. It is undecided where they disagree. */
  public Verdict verdict(ContenderResult other, ContenderResult contender) {
    List<Comparison> both = comparisons(other, contender);
    if (has(both, Verdict.WORSE)) {
      return has(both, Verdict.BETTER) ? Verdict.UNDECIDED : Verdict.WORSE;
    }
    // A reply that comes whole may end sooner than a stream, and still keep its user waiting
    // longer. The other way round, a stream that ends sooner has begun sooner too.
    if (both.size() < (streams(other) ? 2 : 1) || !both.stream().allMatch(this::isNoWorse)) {
      return Verdict.UNDECIDED;
    }
    if (has(both, Verdict.BETTER)) {
      return Verdict.BETTER;
    }
    return has(both, Verdict.UNDECIDED) ? Verdict.UNDECIDED : Verdict.SAME;
  }

  private static boolean has(List<Comparison> comparisons, Verdict verdict) {
    return comparisons.stream().anyMatch(each -> each.verdict() == verdict);
  }

  /** An interval may leave open whether it is better or the same, and yet rule out a loss. */
  private boolean isNoWorse(Comparison comparison) {
    Interval interval = comparison.interval();
    if (comparison.verdict() != Verdict.UNDECIDED || interval == null || !comparison.isRatio()) {
      return comparison.verdict() == Verdict.BETTER || comparison.verdict() == Verdict.SAME;
    }
    double worst = comparison.metric().lowerIsBetter() ? interval.high() : 1 / interval.low();
    return worst <= 1 + judge.margin();
  }

  boolean beats(ContenderResult one, ContenderResult other) {
    return verdict(other, one) == Verdict.BETTER;
  }

  /** Those that nobody beats, best first on the primary metric. */
  List<ContenderResult> unbeaten() {
    return order.stream()
        .filter(each -> othersThan(each).noneMatch(other -> beats(other, each)))
        .toList();
  }

  /** The winner if there is one, and else the first of those that are still in the running. */
  public ContenderResult leader() {
    return unbeaten().stream().findFirst().orElse(order.get(0));
  }

  /** The leader, if it beats all the others and no caveat undoes one of those comparisons. */
  Optional<ContenderResult> winner(List<Caveat> forbidding) {
    ContenderResult leader = leader();
    boolean won =
        othersThan(leader)
            .allMatch(
                rival ->
                    beats(leader, rival)
                        && Stream.of(primary, firstEvent)
                            .allMatch(
                                metric ->
                                    Caveats.againstPair(leader, rival, metric, judge, forbidding)
                                        .isEmpty()));
    return won ? Optional.of(leader) : Optional.empty();
  }

  private Stream<ContenderResult> othersThan(ContenderResult one) {
    return order.stream().filter(each -> !each.name().equals(one.name()));
  }

  /** The rival that most stands in the leader's way: one that it loses to in a metric, if any. */
  public ContenderResult closestRival() {
    ContenderResult leader = leader();
    return othersThan(leader)
        .min(
            Comparator.comparing(
                    (ContenderResult rival) -> !has(comparisons(rival, leader), Verdict.WORSE))
                .thenComparing(rival -> verdict(rival, leader) != Verdict.UNDECIDED)
                .thenComparing(rival -> beats(leader, rival)))
        .orElseThrow();
  }

  /** Of the leader against that rival, the comparison that needs the most rounds to settle. */
  Optional<Comparison> decider() {
    return comparisons(closestRival(), leader()).stream()
        .max(Comparator.comparing(each -> Optional.ofNullable(each.roundsNeeded()).orElse(0L)));
  }

  /** Whether everyone has both verdicts against the baseline and against the leader. */
  public boolean isSettled(ContenderResult baseline) {
    return Stream.of(baseline, leader())
        .allMatch(
            one ->
                othersThan(one).noneMatch(each -> has(comparisons(one, each), Verdict.UNDECIDED)));
  }
}
