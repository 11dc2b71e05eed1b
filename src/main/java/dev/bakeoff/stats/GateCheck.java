package dev.bakeoff.stats;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.stats.RegressionGate.Finding;
import dev.bakeoff.stats.RegressionGate.Ruling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds one figure of one case against one limit, for each contender.
 *
 * <p>Any one check can trip the gate, so all the checks of a study share the error level for
 * tripping. A gate that passes wrongly has passed the very check that it should not have, however
 * many others there are, so each check has the whole error level for passing.
 */
final class GateCheck {
  private final CaseResult result;
  private final Gate.Limit limit;
  private final @Nullable String request;
  private final int chancesToTrip;
  private final boolean timeIsUp;
  private final ContenderResult baseline;
  private final Metric metric;
  private final Map<String, List<Caveat>> caveatsByContender;
  private final Optional<Caveat> againstLeader;

  /**
   * Prepares the check.
   *
   * @param result the case with the figure as its primary metric
   * @param chancesToTrip how many such checks of the case share its error level
   */
  private GateCheck(
      CaseResult result,
      StudyHeader study,
      Gate.Limit limit,
      @Nullable String request,
      int chancesToTrip,
      boolean isLook) {
    this.result = result;
    this.limit = limit;
    this.request = request;
    this.chancesToTrip = chancesToTrip * study.gatedCases();
    // A shard with only some of the rounds is an early look: the other shards have the rest.
    timeIsUp = !isLook && study.roundShard().filter(shard -> shard.count() > 1).isEmpty();
    // The gate never uses the stand-in that a report takes when the baseline is not ranked.
    baseline = result.contenders().all().get(0);
    metric = result.primary();
    caveatsByContender =
        result.caveats().stream()
            .collect(groupingBy(caveat -> requireNonNullElse(caveat.contender(), "")));
    againstLeader =
        Caveats.againstLeader(
            result.order(),
            metric,
            result.judge(),
            Caveats.forbiddingAWinner(result.header(), metric, result.caveats()));
  }

  /**
   * What the study's gate finds in one of its cases.
   *
   * @param isLook whether the case may yet get more rounds
   */
  static List<Finding> findings(CaseResult whole, StudyHeader study, boolean isLook) {
    List<Gate.Limit> limits = study.gate().limits();
    CaseResult byFirstEvent =
        alsoLimitsFirstEvent(limits, null) ? whole.byFirstEvent(study).orElse(null) : null;
    List<Gate.Limit> watched = watchedFigures(whole, study);
    // The watched requests together count as one limit, so that many of them blunt no other.
    int chances = limits.size() + (watched.isEmpty() ? 0 : 1) + (byFirstEvent == null ? 0 : 1);
    List<Finding> findings = new ArrayList<>();
    for (Gate.Limit limit : limits) {
      CaseResult figure = figureOf(limit, whole, study);
      GateCheck check = new GateCheck(figure, study, limit, limit.request(), chances, isLook);
      check.rivals().map(check::find).forEach(findings::add);
      if (limit.metric() == null && byFirstEvent != null) {
        GateCheck start = new GateCheck(byFirstEvent, study, limit, null, chances, isLook);
        // A contender that is not ranked has its finding already, and a baseline that does not
        // stream has no first event to keep.
        start.rivals().filter(start::hasFigureToKeep).map(start::find).forEach(findings::add);
      }
      for (Gate.Limit figureOfRequest : limit.metric() == null ? watched : List.<Gate.Limit>of()) {
        CaseResult mean = figureOf(figureOfRequest, whole, study);
        GateCheck watch =
            new GateCheck(
                mean, study, limit, figureOfRequest.request(), chances * watched.size(), isLook);
        watch.rivals().flatMap(each -> watch.watch(each, watched.size())).forEach(findings::add);
      }
    }
    return findings;
  }

  /**
   * A rare request can get far slower and hardly move the whole. So a limit on a server's speed
   * also watches the mean latency of each request, unless that has a limit of its own. Where the
   * first event decides too, it watches that of each request that streams.
   */
  private static List<Gate.Limit> watchedFigures(CaseResult whole, StudyHeader study) {
    List<Gate.Limit> limits = study.gate().limits();
    if (!whole.primary().is(Metric.Trait.LIMITED_BY_GENERATOR)
        || limits.stream().allMatch(limit -> limit.metric() != null)) {
      return List.of();
    }
    List<Gate.Limit> watched = new ArrayList<>();
    Agreement both = whole.agreement();
    for (String request : RequestResult.names(whole)) {
      Gate.Limit mean = new Gate.Limit(RequestResult.MEAN.name(), request, 0);
      if (limits.stream().noneMatch(mean::isOnSameFigure)) {
        watched.add(mean);
      }
      if (both != null
          && alsoLimitsFirstEvent(limits, null)
          && alsoLimitsFirstEvent(limits, request)) {
        Gate.Limit start = new Gate.Limit(both.firstEvent().name(), request, 0);
        if (!figureOf(start, whole, study).order().isEmpty()) {
          watched.add(start);
        }
      }
    }
    return watched;
  }

  /** A limit without a metric is on the first event too, unless another names a figure of that. */
  private static boolean alsoLimitsFirstEvent(List<Gate.Limit> limits, @Nullable String request) {
    return limits.stream().anyMatch(limit -> limit.metric() == null)
        && limits.stream()
            .noneMatch(
                limit ->
                    Objects.equals(limit.request(), request)
                        && limit.metric() != null
                        && Agreement.isOfFirstEvent(limit.metric()));
  }

  private boolean hasFigureToKeep(ContenderResult contender) {
    return baseline.ranked() && contender.ranked() && baseline.values(metric).length > 0;
  }

  /** The case with the figure that the limit is on as its primary metric. */
  private static CaseResult figureOf(Gate.Limit limit, CaseResult whole, StudyHeader study) {
    String metric = limit.metric();
    if (metric == null) {
      // The gate shares out its error level itself, so it takes the primary metric alone.
      return whole.agreement() == null
          ? whole
          : CaseResult.decidedBy(whole.primary().name(), whole.record(), study);
    }
    String request = limit.request();
    if (request == null) {
      return CaseResult.decidedBy(metric, Percentiles.addTo(whole.record(), metric), study);
    }
    // A case without that request is asked for a metric that it cannot have, and so compares none.
    return RequestResult.view(whole, study, request, metric)
        .orElseGet(() -> CaseResult.decidedBy(metric + "@" + request, whole.record(), study));
  }

  private Stream<ContenderResult> rivals() {
    return result.contenders().all().stream().skip(1);
  }

  private Finding find(ContenderResult contender) {
    if (result.header().identical()) {
      Change none = new Change(Comparison.ofIdentical(metric, baseline, contender), 1, 1, false);
      Caveat doubt = doubt(contender).orElse(null);
      return finding(contender, doubt == null ? Ruling.IDENTICAL : Ruling.DOUBTED, none, doubt);
    }
    Change strict = change(contender, result.judge().sharedAmong(chancesToTrip));
    Change change = change(contender, result.judge().unshared());
    if (strict == null || change == null) {
      return moreErrors(contender, null)
          .orElseGet(() -> finding(contender, whyNotCompared(contender), null, null));
    }
    Interval sure = strict.worseBy();
    if (sure != null && isPast(sure.low())) {
      return finding(contender, Ruling.TRIPPED, strict, null);
    }
    if (timeIsUp && isSurelyWorse(strict) && isPast(strict.typical())) {
      return finding(contender, Ruling.TRIPPED_BY_ESTIMATE, strict, null);
    }
    Interval worseBy = change.worseBy();
    Caveat doubt = doubt(contender).orElse(null);
    Ruling ruling;
    if (worseBy == null || isPast(worseBy.high())) {
      ruling = Ruling.NOT_RULED_OUT;
    } else if (isPast(change.onAverage())) {
      ruling = Ruling.WORSE_ON_AVERAGE;
    } else if (doubt != null) {
      ruling = Ruling.DOUBTED;
    } else if (result.judge().paired() && trippedEarlier(contender, change)) {
      ruling = Ruling.TRIPPED_EARLIER;
    } else {
      ruling = Ruling.PASSED;
    }
    return moreErrors(contender, change).orElse(finding(contender, ruling, change, doubt));
  }

  /**
   * An error has no latency and spares the server its work, and a time-out hides how long the
   * answer would have taken. So a request that breaks keeps every limit from passing.
   */
  private Optional<Finding> moreErrors(ContenderResult contender, @Nullable Change change) {
    if (!baseline.ranked() || !contender.ranked()) {
      return Optional.empty();
    }
    return RequestResult.namesIn(contender.trials()).stream()
        .filter(name -> RequestErrors.of(contender, name).exceed(RequestErrors.of(baseline, name)))
        .findFirst()
        .map(
            name ->
                new Finding(
                    limit,
                    result.header(),
                    name,
                    baseline,
                    contender,
                    Ruling.MORE_ERRORS,
                    change,
                    null,
                    null));
  }

  /**
   * Nobody asked to have a regression ruled out for a watched request, and the interval of a rare
   * one may always be too wide for that. So it matters only if its estimate is past the limit, and
   * keeps the gate from passing only if the report calls it worse.
   */
  private Stream<Finding> watch(ContenderResult contender, int requests) {
    Change change = change(contender, result.judge().sharedAmong(requests));
    if (change == null || !isPast(change.typical())) {
      return Stream.empty();
    }
    Finding finding = find(contender);
    return Stream.of(
        finding.ruling().trips() || isSurelyWorse(change)
            ? finding
            : finding(contender, Ruling.SUSPECTED, change, null));
  }

  private Finding finding(
      ContenderResult contender, Ruling ruling, @Nullable Change change, @Nullable Caveat doubt) {
    Long needed = ruling == Ruling.NOT_RULED_OUT ? roundsNeeded(contender, change) : null;
    return new Finding(
        limit, result.header(), request, baseline, contender, ruling, change, doubt, needed);
  }

  /**
   * An estimate past the limit trips once it is surely worse, and any other must clear the limit.
   */
  private @Nullable Long roundsNeeded(ContenderResult contender, @Nullable Change change) {
    if (change == null || change.worseBy() == null) {
      return null;
    }
    boolean past = isPast(change.typical());
    return (past ? result.judge().sharedAmong(chancesToTrip) : result.judge().unshared())
        .roundsToRuleOut(baseline, contender, metric, change.valueOf(past ? 0 : limit.share()));
  }

  private @Nullable Change change(ContenderResult contender, Judge judge) {
    if (!baseline.ranked() || !contender.ranked()) {
      return null;
    }
    boolean several =
        chancesToTrip > 1 || result.judge().rivals() > 1 || result.firstEvent() != null;
    return judge
        .compare(baseline, contender, metric)
        .map(
            comparison ->
                Change.of(comparison, judge.samples(baseline, contender, metric), several))
        .orElse(null);
  }

  private Ruling whyNotCompared(ContenderResult contender) {
    if (Stream.of(baseline, contender).anyMatch(each -> each.absence().isPresent())) {
      return baseline.status().isError() || contender.status().isError()
          ? Ruling.NOT_COMPARED
          : Ruling.ABSENT;
    }
    if (baseline.status() == Status.UNSUPPORTED && !contender.status().isError()) {
      return Ruling.NO_BASELINE;
    }
    boolean neitherHasIt =
        Stream.of(baseline, contender)
            .allMatch(
                each ->
                    each.ranked() && !each.trials().isEmpty() && each.values(metric).length == 0);
    return neitherHasIt && limit.metric() != null ? Ruling.NOT_MEASURED : Ruling.NOT_COMPARED;
  }

  /** The caveat, if any, for which this contender does not pass whatever its interval. */
  private Optional<Caveat> doubt(ContenderResult contender) {
    List<Caveat> ofPair =
        Stream.of("", baseline.name(), contender.name())
            .flatMap(name -> caveatsByContender.getOrDefault(name, List.of()).stream())
            .toList();
    List<Caveat> forbidding = Caveats.forbiddingAWinner(result.header(), metric, ofPair);
    return Caveats.againstPair(baseline, contender, metric, result.judge(), forbidding)
        .or(() -> againstLeader)
        .or(
            () ->
                ofPair.stream()
                    .filter(caveat -> result.header().has(caveat, CaveatCode.Effect.NO_PASS))
                    .findFirst())
        .or(() -> Machines.pastLimit(baseline, contender, metric, result.judge(), limit.share()));
  }

  private static boolean isSurelyWorse(Change change) {
    Interval worseBy = change.worseBy();
    return worseBy != null && worseBy.low() > 0;
  }

  /** 105 against 100 is not past a limit of 5%, whatever the last binary digit says. */
  private boolean isPast(double share) {
    return share > limit.share() + 1e-12;
  }

  /** Whether a run that had ended after fewer of these rounds had its whole interval past. */
  private boolean trippedEarlier(ContenderResult contender, Change change) {
    double alpha = result.contenders().judge(false, 0).sharedAmong(chancesToTrip).alpha();
    Samples samples = result.judge().samples(baseline, contender, metric);
    boolean ratio = change.comparison().isRatio();
    double[] shifts = (ratio ? samples.logs() : samples).differences();
    double towardsBetter = metric.lowerIsBetter() ? -1 : 1;
    double mean = 0;
    double squares = 0;
    for (int rounds = 1; rounds < shifts.length; rounds++) {
      double step = shifts[rounds - 1] - mean;
      mean += step / rounds;
      squares += step * (shifts[rounds - 1] - mean);
      // Student's quantile is slow to compute, so it is skipped while the mean is within the limit.
      if (rounds >= Judge.FEWEST_ROUNDS && isPast(change.share(ratio ? Math.exp(mean) : mean))) {
        double kindest =
            mean
                + towardsBetter
                    * Sample.student(rounds - 1, alpha)
                    * Math.sqrt(squares / (rounds - 1) / rounds);
        if (isPast(change.share(ratio ? Math.exp(kindest) : kindest))) {
          return true;
        }
      }
    }
    return false;
  }
}
