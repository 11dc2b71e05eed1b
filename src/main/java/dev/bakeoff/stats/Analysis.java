package dev.bakeoff.stats;

import dev.bakeoff.model.Question;
import dev.bakeoff.model.Run;
import java.util.List;

/** A run with each of its cases analysed; every report is drawn from this. */
public record Analysis(Run run, List<CaseResult> cases) {
  public static Analysis of(Run run) {
    return new Analysis(
        run, run.cases().stream().map(record -> CaseResult.of(record, run.question())).toList());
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
