package dev.bakeoff.runner;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.Engine;
import dev.bakeoff.engine.Progress;
import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.engine.TimeLimit;
import dev.bakeoff.journal.Journal;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.journal.Recorder;
import dev.bakeoff.model.BisectionRecord;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.History;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Trial;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.Place;
import dev.bakeoff.plan.Setting;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.scratch.Scratch;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Runs the races of a bisection. Each is one case of its study over again, at other commits. They
 * share one journal, and one {@link Preparation}, which builds each commit once.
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
    requireOneContenderEach(plan);
    // A bisection says itself how long it expects to take, and has no gate or shards to advise on.
    return new StudyRunner(plan, progress, interruption)
        .run(
            invocation,
            limit.silenced(),
            preparation ->
                measuredEnds(plan.study().options())
                    .map(preparation::asMeasured)
                    .orElseGet(preparation::study),
            ends -> {
              Races races = new Races(plan, ends, limit);
              BisectionRecord earlier = ends.journal().earlier().bisection();
              if (earlier == null) {
                ends.journal().record(range);
              }
              // More rounds of the ends could choose another case than the races have followed.
              if (earlier == null || earlier.races().isEmpty()) {
                ends.measure(races.engine(plan, ends.journal(), races.limitOfEnds()));
              }
              search.accept(races);
            });
  }

  private static void requireOneContenderEach(StudyPlan plan) {
    for (CaseSpec spec : plan.study().samples()) {
      if (plan.study().kind().asOneContender(spec.baseline()).isEmpty()) {
        throw new BadInput(
            "bisect follows one contender through the commits, but one in this study stands for"
                + " several; give each contender a single codec and compressor");
      }
    }
  }

  /**
   * The cases of a resumed bisection that has left its ends behind, and so need not build them.
   * Parameters that the journal masks can only be had by preparing the study again.
   */
  private static Optional<List<CaseHeader>> measuredEnds(Options options) {
    return options
        .find(StudyOptions.OUT)
        .filter(journal -> options.get(StudyOptions.RESUME) && journal.toFile().length() > 0)
        .map(JournalReader::read)
        .filter(run -> run.casesAndRaces().size() > run.cases().size())
        .map(run -> run.study().cases())
        .filter(cases -> cases.stream().noneMatch(it -> it.label().contains(Provenance.MASKED)));
  }

  /**
   * Many cases could use up any time, so the search keeps most of it. A study's own limit, such as
   * a suite's usual one, is meant for all its cases, and so holds only for the ends.
   */
  private TimeLimit limitOfEnds() {
    double share = limit.left() / (ends.cases().size() > 1 ? 3 : 1);
    double own = StudyOptions.timeLimit(plan.study().options());
    return new TimeLimit(Math.min(share, own), System::nanoTime).silenced();
  }

  private Engine engine(StudyPlan race, Recorder recorder, TimeLimit itsLimit) {
    return new StudyRunner(race, ends.engine().progress(), ends.engine().interruption())
        .newEngine(recorder, ends.context(), itsLimit);
  }

  /** What the journal holds by now. */
  public Run soFar() {
    return ends.journal().soFar();
  }

  public void record(History branch) {
    ends.journal().record(branch);
  }

  /**
   * Races some commits in one of the study's cases, until the rule ends it. If one cannot even be
   * built, the race holds its failure and nothing else.
   */
  public void race(int caseIndex, List<History.Entry> commits, StoppingRule rule) {
    StudyPlan itsPlan = planOf(caseIndex, commits).with(rule);
    CaseRun race;
    try {
      race = prepare(itsPlan, caseIndex);
    } catch (BadInput e) {
      recordBroken(caseIndex, commits, requireNotFatal(e));
      return;
    }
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
    engine(itsPlan, recorder, limit)
        .run(List.of(race), asRun(new CaseRecord(race.header(), List.of(), null)));
  }

  /**
   * Finds the commits that are to blame by preparing each alone. That builds nothing twice, since
   * failures are remembered too.
   */
  private void recordBroken(int caseIndex, List<History.Entry> commits, BadInput together) {
    List<Trial> failures = new ArrayList<>();
    for (int i = 0; i < commits.size(); i++) {
      try {
        prepare(planOf(caseIndex, List.of(commits.get(i))), caseIndex);
      } catch (BadInput e) {
        String reason = String.valueOf(requireNotFatal(e).getMessage());
        failures.add(new Trial(1, i, 0, Outcome.failed(reason)));
      }
    }
    if (failures.isEmpty()) {
      throw together;
    }
    CaseHeader followed = ends.cases().get(caseIndex).header();
    List<ContenderHeader> contenders =
        planOf(caseIndex, commits).study().cases().get(0).contenders().stream()
            .map(ContenderSpec::header)
            .toList();
    int number =
        ends.journal()
            .addRace(
                new CaseHeader(followed.parameters(), contenders, true, List.of())
                    .decidedBy(followed.primary()));
    failures.forEach(failure -> ends.journal().record(number, failure));
    ends.journal().record(number, new Ending(Ending.Reason.NO_CONTENDERS, List.of()));
  }

  /** No commit is to blame for a leak, for Ctrl-C or for a full disk. */
  private BadInput requireNotFatal(BadInput failure) {
    if (failure.isFatal()) {
      throw failure;
    }
    ends.context().interruption().check();
    Scratch.requireRoom();
    return failure;
  }

  /** Samples the two commits of an earlier race, given by its place. */
  public void explain(int caseIndex, List<History.Entry> commits, int race) {
    int number = ends.cases().size() + race;
    StudyPlan itsPlan = planOf(caseIndex, commits);
    CaseRun pair = prepare(itsPlan, caseIndex);
    new Explaining(
            itsPlan.study(),
            engine(itsPlan, ends.journal(), limit),
            (unused, profiles) -> ends.journal().record(number, profiles),
            ends.preparation()::filesOf)
        .run(List.of(pair), asRun(soFar().casesAndRaces().get(number)));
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
            .limit(1)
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

  private CaseRun prepare(StudyPlan race, int caseIndex) {
    RunContext context = ends.context();
    // Each race has a seed of its own, so that its layouts and requests are fresh too.
    long seed = ends.journal().earlier().provenance().seed() + ends.journal().caseCount();
    context.prepare(context.logs(), seed);
    CaseRun run = ends.preparation().race(race, ends.cases().get(caseIndex).header().parameters());
    context.expectTrialsInRound(run.contenders().size());
    context.prepare(context.logs(), seed);
    return run;
  }

  /** One race as a whole run, which is what the engine takes. */
  private Run asRun(CaseRecord race) {
    Run all = ends.journal().earlier();
    return new Run(all.study().with(List.of(race.header())), all.provenance(), List.of(race));
  }
}
