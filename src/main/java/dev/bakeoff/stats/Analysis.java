package dev.bakeoff.stats;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Shard;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.stats.bisection.Bisection;
import dev.bakeoff.stats.bisection.RaceResult;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run with each of its cases analysed; every report is drawn from this.
 *
 * @param gate null unless the run has one, or one was asked for
 * @param against the comparison with an earlier run; null likewise
 * @param bisection null unless the run is one
 */
public record Analysis(
    Run run,
    List<CaseResult> cases,
    @Nullable RegressionGate gate,
    @Nullable SinceEarlier against,
    @Nullable Bisection bisection) {
  /** Analyses a run, and judges it by the gate that its journal records. */
  public static Analysis of(Run run) {
    List<CaseResult> cases =
        run.cases().stream()
            .map(record -> CaseResult.of(asPart(record, run.study().shard()), run.study()))
            .toList();
    Analysis analysis = new Analysis(run, cases, null, null, Bisection.of(run).orElse(null));
    Gate gate = run.study().gate();
    // The run was refused such a gate in the end, which must not be shown as one that passed.
    return gate.limits().stream().anyMatch(limit -> analysis.neverPast(limit).isPresent())
        ? analysis
        : analysis.gated(gate);
  }

  /** The limit's metric, if it could never be this much worse, since it cannot fall below zero. */
  public Optional<Metric> neverPast(Gate.Limit limit) {
    String name = limit.metric();
    return cases.stream()
        .flatMap(
            result ->
                name == null
                    ? Stream.of(result.primary())
                    : result.contenders().metric(name).stream())
        .filter(metric -> limit.share() >= 1 && !metric.lowerIsBetter())
        .findFirst();
  }

  private static CaseRecord asPart(CaseRecord record, @Nullable Shard shard) {
    if (shard == null || shard.count() == 1) {
      return record;
    }
    Caveat caveat =
        CaveatCode.MISSING_SHARDS.general(
            "This is only shard "
                + shard.name()
                + ". Give all the shards' journals to bakeoff report.");
    return record.with(record.header().with(caveat));
  }

  /** Judges by this gate in place of the run's own, if it is set. */
  public Analysis gated(Gate other) {
    return other.isSet()
        ? new Analysis(
            run, cases, RegressionGate.of(cases, run.study().with(other)), against, bisection)
        : this;
  }

  public Analysis against(Analysis earlier) {
    return new Analysis(run, cases, gate, SinceEarlier.of(earlier, this), bisection);
  }

  /** Its cases and then any races, by the numbers that its journal gives them. */
  public List<CaseResult> casesAndRaces() {
    return bisection == null
        ? cases
        : Stream.concat(cases.stream(), bisection.races().stream().map(RaceResult::result))
            .toList();
  }

  public boolean anyError() {
    return cases.stream()
        .flatMap(result -> result.contenders().all().stream())
        .anyMatch(contender -> contender.status().isError());
  }

  /** Whether its cases are a project's own benchmarks. */
  public boolean isSuite() {
    return run.study().kind().equals(StudyHeader.SUITE);
  }

  /** How many cases share an error level. Chance has no part in one whose builds are identical. */
  public int measuredCases() {
    return (int) Math.max(1, cases.stream().filter(each -> !each.header().identical()).count());
  }

  public boolean comparesCommands() {
    return run.study().kind().equals(StudyHeader.COMMANDS);
  }
}
