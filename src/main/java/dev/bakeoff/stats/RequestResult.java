package dev.bakeoff.stats;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Latencies;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Timing;
import dev.bakeoff.model.Trial;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * The analysis of one request of a mix, a scenario or a replay. It is the analysis of its case over
 * again, with that request's latencies in place of each trial's figures. So the round is still the
 * sample, and a round counts only if both contenders answered the request in it.
 *
 * @param alone the case as if the request were all that it measured
 * @param judge the case's, with its error level shared among the requests
 */
public record RequestResult(String name, CaseResult alone, Judge judge) {
  public static final Metric MEAN = Timing.LATENCY.mean();

  private static final List<String> USUAL_METRICS =
      List.of(
          MEAN.name(),
          "latency_p50",
          "latency_p99",
          "first_event_mean",
          "first_event_p50",
          "first_event_p99",
          "event_gap_mean");

  /** The requests of a case, in the study's order, each judged by its mean latency. */
  public static List<RequestResult> of(CaseResult whole, StudyHeader study) {
    return of(whole, study, 1);
  }

  /** The same, with verdicts that hold together with those of so many cases. */
  public static List<RequestResult> of(CaseResult whole, StudyHeader study, int cases) {
    List<String> names = names(whole);
    return names.stream()
        .map(
            name ->
                new RequestResult(
                    name,
                    CaseResult.of(narrowed(whole, name, MEAN.name()), study),
                    whole.judge().sharedAmong(names.size() * cases)))
        .toList();
  }

  public static Optional<RequestResult> named(List<RequestResult> all, String name) {
    return all.stream().filter(request -> request.name.equals(name)).findFirst();
  }

  /** The case as one request met it, with this metric as its primary; empty if it has none such. */
  public static Optional<CaseResult> view(
      CaseResult whole, StudyHeader study, String request, String metric) {
    return names(whole).contains(request)
        ? Optional.of(CaseResult.decidedBy(metric, narrowed(whole, request, metric), study))
        : Optional.empty();
  }

  /** Present if the request streams, and its first event decides too. */
  public Optional<Agreement> agreement() {
    return Optional.ofNullable(alone.agreement())
        .map(both -> new Agreement(both.primary(), both.firstEvent(), judge, both.order()));
  }

  /** Whether each request has a metric of this name. */
  public static boolean isMetric(String name) {
    return Timing.of(name).isPresent();
  }

  /** A contender against the baseline, in the mean first and then in the percentiles. */
  public List<Comparison> comparisons(String contender) {
    return alone.metrics().stream()
        .flatMap(metric -> comparison(contender, metric).stream())
        .toList();
  }

  /** Empty for the baseline, and for a contender that shares no figure with it or is not ranked. */
  public Optional<Comparison> comparison(String contender, Metric metric) {
    List<ContenderResult> ranked = alone.contenders().ranked();
    return ranked.stream()
        .skip(1)
        .filter(each -> each.name().equals(contender))
        .findFirst()
        .flatMap(each -> judge.compare(ranked.get(0), each, metric));
  }

  /**
   * The requests that can be compared. A search for the highest rate leaves each contender's
   * latencies at a rate of its own. They say nothing about which is better, so such a case has
   * none.
   */
  public static List<String> names(CaseResult whole) {
    return namesIn(whole.record().trials());
  }

  static List<String> namesIn(List<Trial> trials) {
    List<Outcome> outcomes = trials.stream().map(Trial::outcome).toList();
    return outcomes.stream().anyMatch(outcome -> outcome.get(Fact.RATE_TRIES).isPresent())
        ? List.of()
        : outcomes.stream()
            .flatMap(outcome -> outcome.all(Fact.BY_REQUEST).stream())
            .map(RequestFigures::name)
            .distinct()
            .toList();
  }

  private static CaseRecord narrowed(CaseResult whole, String request, String primary) {
    List<Metric> metrics =
        Stream.concat(Stream.of(primary), USUAL_METRICS.stream())
            .distinct()
            .flatMap(name -> Timing.metric(name).stream())
            .toList();
    Set<String> unlike = unlikeInErrors(whole, request);
    List<String> contenders = whole.header().names();
    List<Trial> trials = new ArrayList<>();
    for (Trial trial : whole.record().trials()) {
      boolean isUnlike = unlike.contains(contenders.get(trial.contender()));
      trials.add(trial.with(narrowed(trial.outcome(), request, metrics, isUnlike)));
    }
    return new CaseRecord(whole.header().decidedBy(primary), trials, whole.record().ending());
  }

  /** The status, the caveats and the other facts stay, so that the same contenders are ranked. */
  private static Outcome narrowed(
      Outcome trial, String request, List<Metric> metrics, boolean isUnlike) {
    Map<Metric, Double> values = new LinkedHashMap<>();
    List<String> thin = new ArrayList<>();
    Map<Timing, Histogram> histograms = new EnumMap<>(Timing.class);
    for (Metric metric : metrics) {
      Histogram nanos =
          histograms.computeIfAbsent(
              Timing.of(metric.name()).orElseThrow(),
              timing -> Latencies.pooled(timing.in(trial, request)));
      if (nanos.getTotalCount() > 0) {
        values.put(metric, Percentiles.seconds(metric, nanos, Double.POSITIVE_INFINITY));
        if (isUnlike || Percentiles.isThin(metric, (double) nanos.getTotalCount())) {
          thin.add(metric.name());
        }
      }
    }
    return new Outcome(trial.status(), trial.reason(), values, trial.caveats(), trial.evidence())
        .with(Fact.THIN_METRICS, List.copyOf(thin));
  }

  /**
   * The contenders that left another share of this request unanswered than the baseline did. An
   * error has no latency, so a server that turns its hardest requests away would look quick.
   */
  private static Set<String> unlikeInErrors(CaseResult whole, String request) {
    return whole.baseline().map(baseline -> RequestErrors.of(baseline, request)).stream()
        .flatMap(
            usual ->
                whole.contenders().ranked().stream()
                    .filter(each -> RequestErrors.of(each, request).spoilLatencies(usual)))
        .map(ContenderResult::name)
        .collect(Collectors.toSet());
  }

  static Optional<RequestFigures> figures(Outcome trial, String request) {
    return trial.all(Fact.BY_REQUEST).stream()
        .filter(own -> own.name().equals(request))
        .findFirst();
  }
}
