package dev.bakeoff.stats;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Shard;
import dev.bakeoff.model.StudyHeader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run with each of its cases analysed; every report is drawn from this.
 *
 * @param gate null unless one was asked for
 * @param against the comparison with an earlier run; null likewise
 */
public record Analysis(
    Run run,
    List<CaseResult> cases,
    @Nullable RegressionGate gate,
    @Nullable SinceEarlier against) {
  public static Analysis of(Run run) {
    return new Analysis(
        run,
        run.cases().stream()
            .map(record -> CaseResult.of(asPart(record, run.study().shard()), run.study()))
            .toList(),
        null,
        null);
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

  /** Adds the gate, if there is a limit. */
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
