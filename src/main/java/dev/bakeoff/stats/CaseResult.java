package dev.bakeoff.stats;

import dev.bakeoff.model.Absence;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.StudyHeader;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The analysis of one case.
 *
 * @param order the ranked contenders, best first on the primary metric
 * @param rivals those of them that the first has to beat: all but the rightly dropped
 * @param byMetric each ranked contender against the baseline, by the metric and its name
 * @param firstEvent null unless the case has streams
 * @param agreement null unless the first event decides too, as it does if no primary was chosen
 */
public record CaseResult(
    CaseRecord record,
    ContenderResults contenders,
    Metric primary,
    Judge judge,
    List<ContenderResult> order,
    List<ContenderResult> rivals,
    Map<Metric, Map<String, Comparison>> byMetric,
    @Nullable String winner,
    List<Caveat> caveats,
    @Nullable Metric firstEvent,
    @Nullable Agreement agreement) {
  public static CaseResult of(CaseRecord journalled, StudyHeader study) {
    CaseRecord record = PairedRequests.in(journalled);
    String wanted = study.primaryOf(record.header());
    ContenderResults contenders = ContenderResults.of(record.header(), record.trials(), wanted);
    boolean identical = record.header().identical();
    Metric primary =
        contenders.metric(wanted).orElse(new Metric(wanted, "1", Metric.Better.LOWER, identical));
    Metric firstEvent = Agreement.firstEventOf(record, contenders).orElse(null);
    Metric second = Agreement.beside(wanted, record, contenders).orElse(null);
    // Whoever extends a case has looked at it first, just as an early look does.
    Judge judge =
        contenders
            .judge(record.endedBy(Ending.Reason.SETTLED) || record.extended(), study.margin())
            .sharedAmong(second == null ? 1 : 2);
    List<ContenderResult> ranked = contenders.ranked();
    Map<Metric, Map<String, Comparison>> comparisons = new LinkedHashMap<>();
    for (Metric metric : primaryFirst(contenders.metrics(), primary)) {
      boolean undirected = metric.is(Metric.Trait.UNDIRECTED) && !metric.equals(primary);
      Map<String, Comparison> byName = new LinkedHashMap<>();
      for (int i = 1; i < ranked.size(); i++) {
        judge
            .compare(ranked.get(0), ranked.get(i), metric)
            .ifPresent(each -> byName.put(each.contender(), undirected ? each.undirected() : each));
      }
      comparisons.put(metric, byName);
    }
    for (int i = 1; identical && i < ranked.size(); i++) {
      comparisons
          .computeIfAbsent(primary, unused -> new LinkedHashMap<>())
          .put(ranked.get(i).name(), Comparison.ofIdentical(primary, ranked.get(0), ranked.get(i)));
    }
    List<ContenderResult> order = contenders.bestFirst(primary);
    List<ContenderResult> rivals = contenders.rivals(order, primary, study.margin());
    List<Caveat> caveats = Caveats.find(record, contenders, primary, judge, study.launchCost());
    Agreement agreement =
        second == null || order.size() < 2 ? null : new Agreement(primary, second, judge, order);
    if (agreement != null) {
      // These two forbid a winner, so they must be shown whichever metric they are found in.
      Caveats.find(record, contenders, agreement.firstEvent(), judge, 0).stream()
          .filter(each -> each.is(CaveatCode.HEAVY_TAIL) || each.is(CaveatCode.MACHINES_DISAGREE))
          .filter(each -> !caveats.contains(each))
          .forEach(caveats::add);
    }
    List<Caveat> forbidding = Caveats.forbiddingAWinner(record.header(), primary, caveats);
    String winner = null;
    if (agreement != null) {
      winner = agreement.winner(forbidding).map(ContenderResult::name).orElse(null);
    } else if (order.size() > 1
        && Caveats.againstLeader(order, primary, judge, forbidding).isEmpty()
        && rivals.stream()
            .allMatch(rival -> judge.verdict(rival, order.get(0), primary) == Verdict.BETTER)) {
      winner = order.get(0).name();
    }
    return new CaseResult(
        record,
        contenders,
        primary,
        judge,
        order,
        rivals,
        comparisons,
        winner,
        caveats,
        firstEvent,
        agreement);
  }

  /** A case as if its user had chosen this metric as the primary. */
  static CaseResult decidedBy(String metric, CaseRecord record, StudyHeader study) {
    return of(
        new CaseRecord(
            record.header().decidedBy(metric).asChosen(), record.trials(), record.ending()),
        study);
  }

  /** The case at the level of an early look, at which an extended one is judged too. */
  CaseResult asIfExtended(StudyHeader study) {
    Ending early = new Ending(Ending.Reason.SETTLED, List.of());
    return of(new CaseRecord(header(), record.trials(), early), study);
  }

  /** The primary metric, and then the first event if that decides too. */
  public List<Metric> deciding() {
    return agreement == null ? List.of(primary) : List.of(primary, agreement.firstEvent());
  }

  /** The case by its first event alone, if that decides beside the primary metric. */
  public Optional<CaseResult> byFirstEvent(StudyHeader study) {
    return Optional.ofNullable(agreement)
        .map(both -> decidedBy(both.firstEvent().name(), record, study));
  }

  private static List<Metric> primaryFirst(List<Metric> metrics, Metric primary) {
    return metrics.stream()
        .sorted(Comparator.comparing(metric -> !metric.equals(primary)))
        .toList();
  }

  /** Every metric that was measured, the primary first. */
  public List<Metric> metrics() {
    return primaryFirst(contenders.metrics(), primary);
  }

  /** The caveats, but for those that a report gives as the reason why a contender is invalid. */
  public List<Caveat> doubts() {
    return caveats.stream().filter(each -> !header().has(each, CaveatCode.Effect.INVALID)).toList();
  }

  /** The caveats under which its contenders' order is unknown, whatever their figures. */
  public List<Caveat> forbiddingAWinner() {
    return Caveats.forbiddingAWinner(header(), primary, caveats);
  }

  public boolean has(CaveatCode code) {
    return caveats.stream().anyMatch(caveat -> caveat.is(code));
  }

  /** Present if some contender lacks or skipped this benchmark. */
  public Optional<Absence> absence() {
    return contenders.all().stream().flatMap(each -> each.absence().stream()).findFirst();
  }

  public CaseHeader header() {
    return record.header();
  }

  /** The first contender, or the next that is OK if it is not. */
  public Optional<ContenderResult> baseline() {
    return contenders.all().stream().filter(ContenderResult::ranked).findFirst();
  }

  /** The ranked contenders as reports list them: the baseline, and then the others, best first. */
  public List<ContenderResult> baselineFirst() {
    return order.stream().sorted(Comparator.comparing(each -> !isBaseline(each.name()))).toList();
  }

  public boolean isBaseline(String contender) {
    return baseline().filter(each -> each.name().equals(contender)).isPresent();
  }

  /** Every comparison with the baseline, those of the primary metric first. */
  public List<Comparison> comparisons() {
    return byMetric.values().stream().flatMap(byName -> byName.values().stream()).toList();
  }

  public Optional<Comparison> comparison(ContenderResult contender, Metric metric) {
    return Optional.ofNullable(byMetric.getOrDefault(metric, Map.of()).get(contender.name()));
  }

  /** The leader and the rivals that it has not beaten, best first. */
  public List<ContenderResult> inTheRunning() {
    if (agreement != null) {
      return agreement.unbeaten();
    }
    return Stream.concat(
            order.stream().limit(1),
            rivals.stream()
                .filter(rival -> judge.verdict(rival, order.get(0), primary) != Verdict.BETTER))
        .toList();
  }

  /** The leader against its closest rival: the best one that it has not beaten, else the second. */
  public Optional<Comparison> decider() {
    List<Comparison> duels = duels();
    return duels.stream()
        .filter(duel -> duel.verdict() != Verdict.BETTER)
        .findFirst()
        .or(() -> duels.stream().findFirst());
  }

  /** The comparisons that the verdict rests on: the leader's with each of its rivals. */
  List<Comparison> duels() {
    return agreement != null
        ? agreement.decider().stream().toList()
        : rivals.stream()
            .flatMap(rival -> judge.compare(rival, order.get(0), primary).stream())
            .toList();
  }
}
