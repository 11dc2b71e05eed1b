package dev.bakeoff.cli;

import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.runner.MaskedErrors;
import dev.bakeoff.runner.ReportOptions;
import dev.bakeoff.runner.SpecWriter;
import dev.bakeoff.runner.StudyRunner;
import dev.bakeoff.stats.Analysis;
import java.util.List;
import java.util.Optional;

/** Runs a plan while the terminal shows how it is going. */
final class Measuring {
  private Measuring() {}

  /** Measures, reports, and says how to go on where that is worth it. Returns the exit code. */
  static int runAndReport(StudyPlan plan, Arguments arguments, Interruption interruption) {
    return MaskedErrors.around(
        plan.masker(), () -> measureAndReport(plan, arguments, interruption));
  }

  private static int measureAndReport(
      StudyPlan plan, Arguments arguments, Interruption interruption) {
    Options options = plan.study().options();
    // A run that is resumed keeps its first command, but may now be judged by other flags.
    List<Arguments.Phrase> judging =
        arguments.phrases().stream()
            .filter(each -> each.option() != null && each.option().is(Option.Role.REPORT))
            .toList();
    Reporter reporter =
        new Reporter(
            options, options.get(StudyOptions.RESUME) ? judging : List.of(), plan.masker());
    long start = System.nanoTime();
    Run run = run(plan, arguments, interruption);
    double took = (System.nanoTime() - start) / 1e9;
    // The journal has the limits that the run began with, and advice starts from those in force.
    Provenance origin = run.provenance().under(SpecWriter.limitsOf(options));
    Analysis analysis =
        reporter.analyse(
            ReportOptions.titled(
                new Run(run.study(), origin, run.cases()), options, plan.masker()));
    try {
      return reporter.report(analysis);
    } finally {
      if (interruption.wasRequested()) {
        System.err.println(Resuming.afterInterruption(run, options));
      } else {
        boolean quiet = options.get(ReportOptions.STYLE) == ReportOptions.Style.NONE;
        Resuming.toFinish(run, plan, took)
            .or(() -> quiet ? Optional.empty() : Resuming.toSettle(analysis, options))
            .ifPresent(System.err::println);
      }
    }
  }

  /** The run as its journal has it, since every report is made from the journal alone. */
  static Run run(StudyPlan plan, Arguments arguments, Interruption interruption) {
    try (ProgressLine progress = progressOf(plan, plan.study().kind().previewsFirstRound())) {
      progress.preparing();
      return JournalReader.read(
          new StudyRunner(plan, progress, interruption).run(arguments.invocation()));
    }
  }

  static ProgressLine progressOf(StudyPlan plan, boolean previews) {
    StudySpec study = plan.study();
    ReportOptions.Style style = study.options().get(ReportOptions.STYLE);
    // A bar would be in the way of what children print.
    boolean childrenPrint =
        study.cases().stream()
            .flatMap(spec -> spec.contenders().stream())
            .anyMatch(contender -> contender.options().has(TrialOptions.SHOW_OUTPUT));
    return new ProgressLine(
        Terminal.showsProgress(style) && !childrenPrint,
        style != ReportOptions.Style.NONE && previews,
        plan.masker(),
        Heartbeat.start(style));
  }
}
