package dev.bakeoff.runner;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.io.Fingerprints;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.PreparedStudy;
import dev.bakeoff.plan.Stage;
import dev.bakeoff.plan.StagedCase;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Git;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.profile.ProjectFiles;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Checks a plan's revisions out, and has its kind make the cases that the engine is to run. It
 * lasts as long as the run, so the races of a bisection share their checkouts and builds.
 */
final class Preparation {
  private final StudyPlan plan;
  private final Options options;
  private final ExportTargets exports;
  private final RunContext context;
  private final Map<String, String> tools = new LinkedHashMap<>();
  private final Fingerprints inputs = new Fingerprints();
  private final @Nullable Checkouts checkouts;

  Preparation(StudyPlan plan, RunContext context) {
    this.plan = plan;
    this.options = plan.study().options();
    this.exports = ExportTargets.of(options);
    this.context = context;
    checkouts = plan.commits().isEmpty() ? null : Checkouts.of(plan, ownFiles(), context);
    if (checkouts != null) {
      tools.putAll(checkouts.versions());
      inputs.addAll(checkouts.fingerprints());
    }
  }

  /** Prepares the whole study. */
  PreparedStudy study() {
    StudySpec study = placed(plan);
    // A shard may lack the only case that has the request.
    if (checkouts != null
        && (plan.shard() == null || plan.shard().cases() == study.cases().size())) {
      RequestLimits.requireKnown(study, plan.masker());
    }
    Stage stage = checkouts == null ? new Stage(study, context, null, null) : checkouts.stage();
    PreparedStudy prepared =
        study.cases().isEmpty()
            ? PreparedStudy.of(List.of())
            : study.kind().prepare(plan, stage.cases(study, null), context);
    List<CaseRun> cases = prepared.cases().stream().map(this::guarded).toList();
    return described(
        study, prepared, CaseFilter.apply(options, study.kind().name(), cases, CaseRun::header));
  }

  /** Takes the cases of a study that needs no more trials from its journal, and builds nothing. */
  PreparedStudy asMeasured(List<CaseHeader> cases) {
    return described(
        checkouts == null ? plan.study() : checkouts.compare(plan),
        PreparedStudy.of(List.of()),
        cases.stream().map(header -> new CaseRun(header, List.of(), null)).toList());
  }

  /**
   * Prepares and builds one case at other commits.
   *
   * @param race has only the case that holds the followed one
   * @throws BadInput if it cannot run at all of them
   */
  CaseRun race(StudyPlan race, Map<String, String> followed) {
    List<StagedCase> staged = requireNonNull(checkouts).stage().cases(placed(race), followed);
    Optional<String> failure = staged.get(0).buildAll(1);
    if (failure.isPresent()) {
      throw new BadInput(failure.get());
    }
    return race.study().kind().prepare(race, staged, context).cases().stream()
        .filter(run -> run.header().parameters().equals(followed))
        .map(this::guarded)
        .findFirst()
        .orElseThrow(() -> new BadInput("it lacks the case " + CaseHeader.label(followed)));
  }

  /** A plan's study, with each contender in the checkout of its revision, and checked there. */
  private StudySpec placed(StudyPlan wanted) {
    if (checkouts == null) {
      return wanted.study();
    }
    StudySpec study = checkouts.compare(wanted);
    Planner.checkContenders(study.kind(), study.samples(), plan.masker());
    return study;
  }

  private CaseRun guarded(CaseRun run) {
    return (checkouts == null ? run : checkouts.guard(run))
        .with(run.header().accepting(ReportOptions.accepted(options)));
  }

  /** The cases, with all the tools and inputs that the journal is to name. */
  private PreparedStudy described(StudySpec study, PreparedStudy prepared, List<CaseRun> cases) {
    tools.putAll(prepared.tools());
    inputs.addAll(prepared.inputs());
    if (study.file() != null) {
      inputs.addFile(study.file().toString(), study.file());
      addTemplates(study);
    }
    inputs.namedFiles().forEach(exports::protect);
    if (checkouts == null) {
      inputs.addAll(SourceFiles.of(study, ownFiles(), context));
    }
    return new PreparedStudy(cases, tools, inputs, prepared.launchCost());
  }

  /** Bakeoff's journal, logs and exports, which are no part of the user's project. */
  private List<Path> ownFiles() {
    List<Path> ownFiles = new ArrayList<>(exports.files().values());
    options
        .find(StudyOptions.OUT)
        .ifPresent(journal -> ownFiles.addAll(List.of(journal, StudyRunner.logsOf(journal))));
    return ownFiles;
  }

  /** A service's templates are often all that tells two contenders apart. */
  private void addTemplates(StudySpec study) {
    study
        .templateFiles()
        .forEach(template -> inputs.addFile(template, study.directory().resolve(template)));
  }

  ProjectFiles filesOf(ContenderHeader baseline, ContenderHeader contender) {
    if (checkouts != null) {
      return checkouts.filesOf(baseline, contender);
    }
    Path directory = plan.study().directory().toAbsolutePath();
    return new ProjectFiles(Git.topOf(Folders.real(directory)).orElse(directory), null);
  }
}
