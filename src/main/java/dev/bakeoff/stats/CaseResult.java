package dev.bakeoff.stats;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.StudyHeader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The analysis of one case.
 *
 * @param order the ranked contenders, best first on the primary metric
 * @param comparisons each ranked contender against the baseline, for every metric
 */
public record CaseResult(
    CaseRecord record,
    ContenderResults contenders,
    Metric primary,
    Judge judge,
    List<ContenderResult> order,
    List<Comparison> comparisons,
    @Nullable String winner,
    List<Caveat> caveats) {
  public static CaseResult of(CaseRecord record, StudyHeader study) {
    ContenderResults contenders = ContenderResults.of(record.header(), record.trials());
    String wanted = study.primaryOf(record.header());
    Metric primary = contenders.metric(wanted).orElse(Metric.count(wanted));
    Judge judge = contenders.judge(record.endedBy(Ending.Reason.SETTLED), study.margin());
    List<ContenderResult> ranked = contenders.ranked();
    List<Comparison> comparisons = new ArrayList<>();
    for (Metric metric : primaryFirst(contenders.metrics(), primary)) {
      for (int i = 1; i < ranked.size(); i++) {
        judge.compare(ranked.get(0), ranked.get(i), metric).ifPresent(comparisons::add);
      }
    }
    List<ContenderResult> order = contenders.bestFirst(primary);
    List<Caveat> caveats = Caveats.find(record, contenders, primary, judge, study.launchCost());
    boolean won =
        order.size() > 1
            && Caveats.againstLeader(order, primary, judge, caveats).isEmpty()
            && order.stream()
                .skip(1)
                .allMatch(rival -> judge.verdict(rival, order.get(0), primary) == Verdict.BETTER);
    return new CaseResult(
        record,
        contenders,
        primary,
        judge,
        order,
        comparisons,
        won ? order.get(0).name() : null,
        caveats);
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

  public CaseHeader header() {
    return record.header();
  }

  /** The first contender, or the next that is OK if it is not. */
  public Optional<ContenderResult> baseline() {
    return contenders.ranked().stream().findFirst();
  }

  public Optional<Comparison> comparison(ContenderResult contender, Metric metric) {
    return comparisons.stream()
        .filter(each -> each.metric().equals(metric) && each.contender().equals(contender.name()))
        .findFirst();
  }

  /** The leader against its closest rival: the best one that it has not beaten, else the second. */
  public Optional<Comparison> decider() {
    List<Comparison> duels =
        order.stream()
            .skip(1)
            .flatMap(rival -> judge.compare(rival, order.get(0), primary).stream())
            .toList();
    return duels.stream()
        .filter(duel -> duel.verdict() != Verdict.BETTER)
        .findFirst()
        .or(() -> duels.stream().findFirst());
  }
}
