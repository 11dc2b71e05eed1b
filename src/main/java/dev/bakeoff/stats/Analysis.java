package dev.bakeoff.stats;

import dev.bakeoff.model.Run;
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
        run.cases().stream().map(record -> CaseResult.of(record, run.study())).toList(),
        null,
        null);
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
