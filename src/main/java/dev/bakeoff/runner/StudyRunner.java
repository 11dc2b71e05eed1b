package dev.bakeoff.runner;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.Engine;
import dev.bakeoff.engine.Progress;
import dev.bakeoff.engine.TimeLimit;
import dev.bakeoff.io.FileChecks;
import dev.bakeoff.io.Fingerprints;
import dev.bakeoff.journal.Journal;
import dev.bakeoff.journal.StateFolder;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.PreparedStudy;
import dev.bakeoff.plan.StagedCase;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Git;
import dev.bakeoff.process.Machine;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.profile.ProjectFiles;
import dev.bakeoff.text.BadInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a planned study of any kind, and leaves its trials in a journal. */
public final class StudyRunner {
  private final StudyPlan plan;
  private final Options options;
  private final ExportTargets exports;
  private final Progress progress;
  private final Interruption interruption;
  private final Map<String, String> tools = new LinkedHashMap<>();
  private final Fingerprints inputs = new Fingerprints();
  private @Nullable Checkouts revisions;

  public StudyRunner(StudyPlan plan, Progress progress, Interruption interruption) {
    this.plan = plan;
    this.options = plan.study().options();
    this.exports = ExportTargets.of(options);
    this.progress = progress;
    this.interruption = interruption;
  }

  /** Returns the journal. By then, everything that the study started has been stopped. */
  public Path run() {
    return run(Invocation.byCode(plan.asked()));
  }

  /** Like {@link #run()}, for a study that a command line asked for. */
  public Path run(Invocation invocation) {
    return MaskedErrors.around(plan.masker(), () -> measure(invocation));
  }

  private Path measure(Invocation invocation) {
    TimeLimit limit = new TimeLimit(StudyOptions.timeLimit(options), System::nanoTime);
    exports.requireWritable();
    requireUsableJournal(options);
    // What a resumed run lacks is not known before its journal has been read.
    if (limit.isSet() && !options.get(StudyOptions.RESUME)) {
      limit.warning(DryRun.leastSeconds(plan)).ifPresent(progress::notice);
    }
    try (RunContext context =
        new RunContext(
            interruption, progress::notice, exports.takeStandardOutput(), plan.masker())) {
      context.limitTime(limit::isUp);
      context.showStepsTo(progress::preparing);
      PreparedStudy prepared = prepare(context);
      List<CaseRun> cases =
          Sharding.casesOf(plan, prepared.cases()).stream()
              .map(run -> run.with(run.header().accepting(ReportOptions.accepted(options))))
              .toList();
      context.expectTrialsInRound(
          cases.stream()
              .mapToInt(run -> run.header().identical() ? 0 : run.contenders().size())
              .sum());
      StudyHeader header = header(prepared, cases);
      Provenance origin = Origins.of(invocation, plan, tools, inputs, context);
      Path file =
          options.find(StudyOptions.OUT).orElseGet(() -> StateFolder.newJournal(origin.id()));
      try (Journal journal =
          Journal.open(file, header, origin, options.get(StudyOptions.RESUME), plan.masker())) {
        Run earlier = journal.earlier();
        StateFolder.note(file, earlier.provenance());
        context.prepare(logsOf(file), earlier.provenance().seed());
        Engine engine =
            new Engine(
                plan.rule(),
                journal,
                progress,
                interruption,
                context::budgetClock,
                limit,
                Machine::watch);
        if (!origin.spec().limits().equals(earlier.provenance().spec().limits())) {
          engine.extend(cases, earlier);
        } else {
          engine.run(cases, earlier);
        }
        if (Explaining.isAskedFor(options) && !interruption.wasRequested()) {
          new Explaining(plan.study(), engine, journal, this::filesOf).run(cases);
        }
      }
      return file;
    }
  }

  private ProjectFiles filesOf(ContenderHeader baseline, ContenderHeader contender) {
    if (revisions != null) {
      return revisions.filesOf(baseline, contender);
    }
    Path directory = plan.study().directory().toAbsolutePath();
    return new ProjectFiles(Git.topOf(Folders.real(directory)).orElse(directory), null);
  }

  /** Refuses now an {@code --out} that could not be written later. */
  public static void requireUsableJournal(Options options) {
    Path out = options.orNull(StudyOptions.OUT);
    if (out == null) {
      if (options.get(StudyOptions.RESUME)) {
        throw new BadInput("--resume needs --out, to name the journal, or the id of a run");
      }
      return;
    }
    if (ExportTargets.isStandardOutput(out) || (Files.exists(out) && !Files.isRegularFile(out))) {
      throw new BadInput("--out: the journal must be a regular file, which " + out + " is not");
    }
    FileChecks.requireWritable("--out", out);
    Journal.requireUnused(out, options.get(StudyOptions.RESUME));
    ExportTargets.of(options).protect(out);
  }

  private PreparedStudy prepare(RunContext context) {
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
        .ifPresent(journal -> ownFiles.addAll(List.of(journal, logsOf(journal))));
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

  private StudyHeader header(PreparedStudy prepared, List<CaseRun> cases) {
    StudySpec study = plan.study();
    StudyHeader header =
        new StudyHeader(
            study.kind().name(),
            options.find(ReportOptions.TITLE).orElse(study.title()),
            plan.primary(),
            plan.rule().margin(),
            prepared.launchCost(),
            cases.stream().map(CaseRun::header).toList(),
            Sharding.shardOf(plan, prepared.cases()),
            GateRequest.of(options));
    GateRequest.requireInterleaved(header.gate(), header);
    GateRequest.requireRivals(header);
    return header;
  }

  private static Path logsOf(Path journal) {
    return journal
        .toAbsolutePath()
        .resolveSibling(
            String.valueOf(journal.getFileName()).replaceFirst("\\.jsonl$", "") + ".logs");
  }
}
