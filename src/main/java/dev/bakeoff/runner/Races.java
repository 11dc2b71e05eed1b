package dev.bakeoff.runner;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.Progress;
import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.engine.TimeLimit;
import dev.bakeoff.journal.Journal;
import dev.bakeoff.journal.Recorder;
import dev.bakeoff.model.BisectionRecord;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.History;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Trial;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ExplainOptions;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.Place;
import dev.bakeoff.plan.Setting;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Runs the races of a bisection. Each is its study over again, at other commits, in one journal.
 */
public final class Races {
  private final StudyPlan plan;
  private final StudyRunner.Ready ends;
  private final TimeLimit limit;

  private Races(StudyPlan plan, StudyRunner.Ready ends, TimeLimit limit) {
    this.plan = plan;
    this.ends = ends;
    this.limit = limit;
  }

  /**
   * Races the two ends of a range, and then lets {@code search} run the others. Returns the
   * journal.
   *
   * @param plan of the study at the two ends
   * @param limit for all the races together
   */
  public static Path run(
      StudyPlan plan,
      History range,
      Invocation invocation,
      TimeLimit limit,
      Progress progress,
      Interruption interruption,
      Consumer<Races> search) {
    // Many cases could use up any time, so the search keeps most of it.
    return new StudyRunner(plan, progress, interruption)
        .run(
            invocation,
            limitOf(plan, limit.left() / 3),
            ends -> {
              BisectionRecord earlier = ends.journal().earlier().bisection();
              if (earlier == null) {
                ends.journal().record(range);
              }
              // More rounds of the ends could choose another case than the races have followed.
              if (earlier == null || earlier.races().isEmpty()) {
                ends.measure();
              }
              search.accept(new Races(plan, ends, limit));
            });
  }

  private static TimeLimit limitOf(StudyPlan plan, double most) {
    return new TimeLimit(
        Math.min(most, StudyOptions.timeLimit(plan.study().options())), System::nanoTime);
  }

  /** What the journal holds by now. */
  public Run soFar() {
    return ends.journal().soFar();
  }

  public void record(History branch) {
    ends.journal().record(branch);
  }

  /** Races some commits in one of the study's cases, until the rule ends it. */
  public void race(int caseIndex, List<History.Entry> commits, StoppingRule rule) {
    StudyPlan itsPlan = planOf(caseIndex, commits).with(rule);
    StudyRunner runner = runnerOf(itsPlan);
    TimeLimit itsLimit = limitOf(plan, limit.left());
    try (RunContext context = runner.newContext(itsLimit)) {
      CaseRun race = prepare(new Preparation(itsPlan), caseIndex, context);
      Journal journal = ends.journal();
      int number = journal.addRace(race.header());
      Recorder recorder =
          new Recorder() {
            @Override
            public void record(int unused, Trial trial) {
              journal.record(number, trial);
            }

            @Override
            public void record(int unused, Ending ending) {
              journal.record(number, ending);
            }
          };
      runner.newEngine(recorder, context, itsLimit).run(List.of(race), asRun(number));
    }
  }

  /** Under {@code --explain}, samples the two commits of an earlier race, given by its place. */
  public void explain(int caseIndex, List<History.Entry> commits, int race) {
    if (!ExplainOptions.always(plan.study().options())) {
      return;
    }
    int number = ends.cases().size() + race;
    StudyPlan itsPlan = planOf(caseIndex, commits);
    StudyRunner runner = runnerOf(itsPlan);
    TimeLimit none = new TimeLimit(Double.POSITIVE_INFINITY, System::nanoTime);
    try (RunContext context = runner.newContext(none)) {
      Preparation preparation = new Preparation(itsPlan);
      CaseRun pair = prepare(preparation, caseIndex, context);
      new Explaining(
              itsPlan.study(),
              runner.newEngine(ends.journal(), context, none),
              (unused, profiles) -> ends.journal().record(number, profiles),
              preparation::filesOf)
          .run(List.of(pair), asRun(number));
    }
  }

  private StudyRunner runnerOf(StudyPlan race) {
    return new StudyRunner(race, ends.engine().progress(), ends.engine().interruption());
  }

  /**
   * The study at these commits, with only the case that is followed, or that it will be found in.
   */
  private StudyPlan planOf(int caseIndex, List<History.Entry> commits) {
    StudySpec asked = plan.asked();
    StudyPlan all = Planner.plan(asked.with(atCommits(asked.options(), commits)), plan.masker());
    Map<String, String> wanted = ends.cases().get(caseIndex).header().parameters();
    List<CaseSpec> cases =
        all.study().cases().stream()
            .filter(spec -> wanted.entrySet().containsAll(spec.parameters().entrySet()))
            .toList();
    return new StudyPlan(
        all.asked(),
        all.study().with(cases),
        all.rule(),
        all.primary(),
        all.commits(),
        null,
        all.masker());
  }

  /** These options with the commits as their revisions. */
  public static Options atCommits(Options options, List<History.Entry> commits) {
    List<String> names = commits.stream().map(History.Entry::shortId).toList();
    return options.with(Setting.read(StudyOptions.GIT_REV, names, Place.COMMAND_LINE));
  }

  private CaseRun prepare(Preparation preparation, int caseIndex, RunContext context) {
    CaseHeader wanted = ends.cases().get(caseIndex).header();
    CaseRun race =
        preparation.prepare(context).cases().stream()
            .filter(run -> run.header().parameters().equals(wanted.parameters()))
            .findFirst()
            .orElseThrow(() -> new BadInput("these commits lack the case " + wanted.label()));
    context.expectTrialsInRound(race.contenders().size());
    // Each race has a seed of its own, so that its orders and layouts are fresh too.
    context.prepare(ends.context().logs(), ends.context().seed() + soFar().casesAndRaces().size());
    return race;
  }

  /** One race as a whole run, which is what the engine takes. */
  private Run asRun(int number) {
    Run all = soFar();
    CaseRecord race = all.casesAndRaces().get(number);
    return new Run(all.study().with(List.of(race.header())), all.provenance(), List.of(race));
  }
}
