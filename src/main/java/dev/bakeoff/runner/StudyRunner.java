package dev.bakeoff.runner;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.Engine;
import dev.bakeoff.engine.Progress;
import dev.bakeoff.engine.TimeLimit;
import dev.bakeoff.io.FileChecks;
import dev.bakeoff.journal.Journal;
import dev.bakeoff.journal.Recorder;
import dev.bakeoff.journal.StateFolder;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.PreparedStudy;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Machine;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.text.BadInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs a planned study of any kind, and leaves its trials in a journal. */
public final class StudyRunner {
  private final StudyPlan plan;
  private final Options options;
  private final ExportTargets exports;
  private final Progress progress;
  private final Interruption interruption;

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
    TimeLimit limit = new TimeLimit(StudyOptions.timeLimit(options), System::nanoTime);
    return run(invocation, limit, Preparation::study, this::measure);
  }

  /** A study that is ready for the engine, with its journal open. */
  record Ready(
      List<CaseRun> cases,
      Preparation preparation,
      Journal journal,
      Engine engine,
      RunContext context,
      boolean hasNewLimits) {
    /** Runs what the journal lacks. */
    void measure(Engine with) {
      if (hasNewLimits) {
        with.extend(cases, journal.earlier());
      } else {
        with.run(cases, journal.earlier());
      }
    }
  }

  private void measure(Ready ready) {
    ready.measure(ready.engine);
    if (Explaining.isAskedFor(options) && !interruption.wasRequested()) {
      new Explaining(plan.study(), ready.engine, ready.journal::record, ready.preparation::filesOf)
          .run(ready.cases, ready.journal.soFar());
    }
  }

  /** Prepares the study, hands it to {@code work}, and then stops all that it started. */
  Path run(
      Invocation invocation,
      TimeLimit limit,
      Function<Preparation, PreparedStudy> prepare,
      Consumer<Ready> work) {
    return MaskedErrors.around(plan.masker(), () -> open(invocation, limit, prepare, work));
  }

  private Path open(
      Invocation invocation,
      TimeLimit limit,
      Function<Preparation, PreparedStudy> prepare,
      Consumer<Ready> work) {
    exports.requireWritable();
    requireUsableJournal(options);
    // What a resumed run lacks is not known before its journal has been read.
    if (limit.isSet() && !options.get(StudyOptions.RESUME)) {
      limit.warning(DryRun.leastSeconds(plan)).ifPresent(progress::notice);
    }
    try (RunContext context = newContext(limit)) {
      Preparation preparation = new Preparation(plan, context);
      PreparedStudy prepared = prepare.apply(preparation);
      List<CaseRun> cases = Sharding.casesOf(plan, prepared.cases());
      context.expectTrialsInRound(
          cases.stream()
              .mapToInt(run -> run.header().identical() ? 0 : run.contenders().size())
              .sum());
      StudyHeader header = header(prepared, cases);
      Provenance origin =
          Origins.of(invocation, plan, prepared.tools(), prepared.inputs(), context);
      Path file =
          options.find(StudyOptions.OUT).orElseGet(() -> StateFolder.newJournal(origin.id()));
      try (Journal journal =
          Journal.open(file, header, origin, options.get(StudyOptions.RESUME), plan.masker())) {
        Provenance earlier = journal.earlier().provenance();
        StateFolder.note(file, earlier);
        context.prepare(logsOf(file), earlier.seed());
        boolean hasNewLimits = !origin.spec().limits().equals(earlier.spec().limits());
        work.accept(
            new Ready(
                cases,
                preparation,
                journal,
                newEngine(journal, context, limit),
                context,
                hasNewLimits));
      }
      return file;
    }
  }

  private RunContext newContext(TimeLimit limit) {
    RunContext context =
        new RunContext(interruption, progress::notice, exports.takeStandardOutput(), plan.masker());
    context.limitTime(limit::isUp);
    context.showStepsTo(progress::step);
    return context;
  }

  Engine newEngine(Recorder recorder, RunContext context, TimeLimit limit) {
    return new Engine(
        plan.rule(), recorder, progress, interruption, context::budgetClock, limit, Machine::watch);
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

  static Path logsOf(Path journal) {
    return journal
        .toAbsolutePath()
        .resolveSibling(
            String.valueOf(journal.getFileName()).replaceFirst("\\.jsonl$", "") + ".logs");
  }
}
