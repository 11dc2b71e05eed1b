package dev.bakeoff.bisect;

import dev.bakeoff.engine.Progress;
import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.engine.TimeLimit;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.History;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Trial;
import dev.bakeoff.plan.ExplainOptions;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.process.signals.Interrupted;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.runner.Invocation;
import dev.bakeoff.runner.Races;
import dev.bakeoff.stats.bisection.Bisection;
import dev.bakeoff.stats.bisection.Culprit;
import dev.bakeoff.stats.bisection.Ends;
import dev.bakeoff.stats.bisection.Task;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Runs a bisection: the race that is due, again and again, until none is or the time is up. */
public final class Bisector {
  /** Without a limit, a race is given up once each commit has had this long, and enough rounds. */
  private static final double SECONDS_EACH = 60;

  /** Those rounds, as a multiple of the fewest. */
  private static final int PATIENCE = 4;

  private final StudyPlan plan;
  private final TimeLimit limit;
  private final Progress progress;
  private final Interruption interruption;
  private final Commentary commentary;

  /**
   * @param plan of the study at the two ends
   * @param limit for the whole bisection
   */
  public Bisector(
      StudyPlan plan,
      TimeLimit limit,
      Progress progress,
      Interruption interruption,
      Commentary commentary) {
    this.plan = plan;
    this.limit = limit;
    this.progress = progress;
    this.interruption = interruption;
    this.commentary = commentary;
  }

  /** Returns the journal. */
  public Path run(History range, Invocation invocation) {
    StoppingRule rule = plan.rule();
    commentary.started(range, plan.study().options().has(StudyOptions.RESUME));
    return Races.run(
        plan.with(rule.asking(Ends.question(rule.minRounds()), rule.budget())),
        range,
        invocation,
        limit,
        progress,
        interruption,
        races -> {
          try {
            search(races);
            if (ExplainOptions.always(plan.study().options())) {
              explain(races);
            }
          } catch (Interrupted e) {
            // What has been found so far is reported.
          }
        });
  }

  private void search(Races races) {
    // A task that is still due after its race has ended in doubt. A resumed run tries it again.
    Set<Task> tried = new HashSet<>();
    while (!interruption.wasRequested() && !limit.isUp()) {
      Run soFar = races.soFar();
      Bisection bisection = Bisection.of(soFar).orElseThrow();
      List<Task> due = bisection.tasks().stream().filter(task -> !tried.contains(task)).toList();
      commentary.update(soFar, bisection, due);
      if (due.isEmpty()) {
        return;
      }
      Task task = due.get(0);
      tried.add(task);
      if (task.kind() == Task.Kind.ENTER_MERGE) {
        new Histories(plan.study().directory())
            .branches(task.commits().get(1).id(), task.commits().get(0).id())
            .forEach(races::record);
      } else {
        races.race(task.caseIndex(), task.commits(), ruleFor(task, soFar));
      }
    }
  }

  private StoppingRule ruleFor(Task task, Run soFar) {
    StoppingRule rule = plan.rule();
    double secondsPerTrial =
        soFar.cases().get(task.caseIndex()).trials().stream()
            .mapToDouble(Trial::elapsed)
            .average()
            .orElse(0);
    double usual =
        limit.isSet()
            ? Double.POSITIVE_INFINITY
            : Math.max(SECONDS_EACH, PATIENCE * rule.minRounds() * secondsPerTrial);
    return rule.asking(
        task.question(rule.minRounds()),
        plan.study().options().has(StudyOptions.BUDGET) ? rule.budget() : usual);
  }

  private void explain(Races races) {
    Run run = races.soFar();
    Bisection bisection = Bisection.of(run).orElseThrow();
    for (Culprit culprit : bisection.culprits()) {
      CaseRecord record = culprit.race().result().record();
      if (record.profiles().isEmpty() && !interruption.wasRequested() && !limit.isUp()) {
        int caseIndex =
            run.study().cases().stream()
                .map(CaseHeader::parameters)
                .toList()
                .indexOf(record.header().parameters());
        races.explain(
            caseIndex,
            List.of(culprit.span().older(), culprit.span().newer()),
            bisection.races().indexOf(culprit.race()));
      }
    }
  }
}
