package dev.bakeoff.stats;

import dev.bakeoff.model.Question;
import dev.bakeoff.model.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run with each of its cases analysed; every report is drawn from this.
 *
 * @param gate null unless one was asked for
 */
public record Analysis(Run run, List<CaseResult> cases, @Nullable Gate gate) {
  public static Analysis of(Run run) {
    return new Analysis(
        run,
        run.cases().stream().map(record -> CaseResult.of(record, run.question())).toList(),
        null);
  }

  /** Adds the gate, if there is a limit. */
  public Analysis gated(@Nullable Double limit) {
    return limit == null ? this : new Analysis(run, cases, Gate.of(this, limit));
  }

  public boolean anyError() {
    return cases.stream()
        .flatMap(result -> result.standings().all().stream())
        .anyMatch(standing -> standing.status().isError());
  }

  public boolean comparesCommands() {
    return run.question().kind().equals(Question.COMMANDS);
  }
}
