package dev.bakeoff.cli;

import dev.bakeoff.model.Run;
import dev.bakeoff.plan.Options;
import dev.bakeoff.runner.GateRequest;
import dev.bakeoff.runner.ReportOptions;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.bisection.Bisection;
import dev.bakeoff.stats.bisection.RaceResult;
import java.util.List;

/**
 * What {@code bakeoff report} makes of a bisection's journal. Its races were chosen for one case,
 * metric and margin, so they answer no other question. Its two ends can be judged like any run.
 */
final class SavedBisections {
  private SavedBisections() {}

  /**
   * The run with its bisection if the question is still the same, and otherwise without it, which
   * the user is told.
   *
   * @param shown what these options have made of the journals
   */
  static Run keptIn(Run shown, List<Run> journals, Options options) {
    Run saved = journals.stream().filter(each -> each.bisection() != null).findFirst().orElse(null);
    if (saved == null
        || (shown.bisection() != null
            && !GateRequest.of(options).isSet()
            && questionOf(saved)
                .equals(questionOf(shown.accepting(ReportOptions.accepted(options)))))) {
      return shown;
    }
    System.err.println(
        "The run "
            + saved.provenance().shortId()
            + " is a bisection, but only its two ends are reported here. Its races cannot serve a"
            + " gate, other files, or another case, metric or margin. For its answer: bakeoff"
            + " report "
            + saved.provenance().shortId());
    return new Run(shown.study(), shown.provenance(), shown.cases());
  }

  private static List<Object> questionOf(Run run) {
    Bisection bisection = Bisection.of(run).orElseThrow();
    List<Object> study = List.of(run.study().primary(), run.study().margin());
    RaceResult followed = bisection.followed();
    if (followed == null) {
      return study;
    }
    CaseResult result = followed.result();
    // The search begins after the race that showed the ends to differ.
    return List.of(
        study,
        result.header().parameters(),
        result.primary().name(),
        bisection.races().indexOf(followed));
  }
}
