package dev.bakeoff.stats;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Shard;
import dev.bakeoff.model.StudyHeader;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run with each of its cases analysed; every report is drawn from this.
 *
 * @param gate null unless the run has one, or one was asked for
 * @param against the comparison with an earlier run; null likewise
 */
public record Analysis(
    Run run,
    List<CaseResult> cases,
    @Nullable RegressionGate gate,
    @Nullable SinceEarlier against) {
  /** Analyses a run, and judges it by the gate that its journal records. */
  public static Analysis of(Run run) {
    List<CaseResult> cases =
        run.cases().stream()
            .map(record -> CaseResult.of(asPart(record, run.study().shard()), run.study()))
            .toList();
    Analysis analysis = new Analysis(run, cases, null, null);
    Double limit = run.study().gate().primaryLimit();
    // The run was refused such a gate in the end, which must not be shown as one that passed.
    return limit == null || analysis.neverPast(limit).isPresent()
        ? analysis
        : analysis.gated(limit);
  }

  /** A primary metric that could never be this much worse, since it cannot fall below zero. */
  public Optional<Metric> neverPast(double limit) {
    return cases.stream()
        .map(CaseResult::primary)
        .filter(primary -> limit >= 1 && !primary.lowerIsBetter())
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
    return new CaseRecord(record.header().with(caveat), record.trials(), record.ending());
  }

  /** Judges by this limit in place of the run's own, if there is one. */
  public Analysis gated(@Nullable Double limit) {
    return limit == null ? this : new Analysis(run, cases, RegressionGate.of(this, limit), against);
  }

  public Analysis against(Analysis earlier) {
    return new Analysis(run, cases, gate, SinceEarlier.of(earlier, this));
  }

  public boolean anyError() {
    return cases.stream()
        .flatMap(result -> result.contenders().all().stream())
        .anyMatch(contender -> contender.status().isError());
  }

  public boolean comparesCommands() {
    return run.study().kind().equals(StudyHeader.COMMANDS);
  }
}
