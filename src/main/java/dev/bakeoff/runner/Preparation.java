package dev.bakeoff.runner;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.io.Fingerprints;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.PreparedStudy;
import dev.bakeoff.plan.StagedCase;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Git;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.profile.ProjectFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks a plan's revisions out, and has its kind make the cases that the engine is to run. */
final class Preparation {
  private final StudyPlan plan;
  private final Options options;
  private final ExportTargets exports;
  private final Map<String, String> tools = new LinkedHashMap<>();
  private final Fingerprints inputs = new Fingerprints();
  private @Nullable Checkouts revisions;

  Preparation(StudyPlan plan) {
    this.plan = plan;
    this.options = plan.study().options();
    this.exports = ExportTargets.of(options);
  }

  PreparedStudy prepare(RunContext context) {
    Checkouts checkouts = plan.commits().isEmpty() ? null : checkOut(context);
    revisions = checkouts;
    StudySpec study = checkouts == null ? plan.study() : checkouts.study();
    List<StagedCase> staged =
        checkouts == null ? StagedCase.all(study, context, null, null) : checkouts.stage();
    PreparedStudy prepared =
        study.cases().isEmpty()
            ? PreparedStudy.of(List.of())
            : study.kind().prepare(plan, staged, context);
    List<CaseRun> cases =
        prepared.cases().stream()
            .map(run -> checkouts == null ? run : checkouts.guard(run))
            .map(run -> run.with(run.header().accepting(ReportOptions.accepted(options))))
            .toList();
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
    return new PreparedStudy(
        CaseFilter.apply(options, study.kind().name(), cases, CaseRun::header),
        tools,
        inputs,
        prepared.launchCost());
  }

  /** Bakeoff's journal, logs and exports, which are no part of the user's project. */
  private List<Path> ownFiles() {
    List<Path> ownFiles = new ArrayList<>(exports.files().values());
    options
        .find(StudyOptions.OUT)
        .ifPresent(journal -> ownFiles.addAll(List.of(journal, StudyRunner.logsOf(journal))));
    return ownFiles;
  }

  private Checkouts checkOut(RunContext context) {
    Checkouts checkouts = Checkouts.of(plan, ownFiles(), context);
    StudySpec study = checkouts.study();
    Planner.checkContenders(study.kind(), study.samples(), plan.masker());
    // A shard may lack the only case that has the request.
    if (plan.shard() == null || plan.shard().cases() == study.cases().size()) {
      RequestLimits.requireKnown(study, plan.masker());
    }
    tools.putAll(checkouts.versions());
    inputs.addAll(checkouts.fingerprints());
    return checkouts;
  }

  /** A service's templates are often all that tells two contenders apart. */
  private void addTemplates(StudySpec study) {
    study
        .templateFiles()
        .forEach(template -> inputs.addFile(template, study.directory().resolve(template)));
  }

  ProjectFiles filesOf(ContenderHeader baseline, ContenderHeader contender) {
    if (revisions != null) {
      return revisions.filesOf(baseline, contender);
    }
    Path directory = plan.study().directory().toAbsolutePath();
    return new ProjectFiles(Git.topOf(Folders.real(directory)).orElse(directory), null);
  }
}
