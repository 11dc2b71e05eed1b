package dev.bakeoff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.ExportFile;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Run;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.export.CollapsedStacks;
import dev.bakeoff.report.outline.TerminalOutline;
import dev.bakeoff.report.terminal.TerminalRenderer;
import dev.bakeoff.runner.ExportTargets;
import dev.bakeoff.runner.GateRequest;
import dev.bakeoff.runner.Redaction;
import dev.bakeoff.runner.ReportOptions;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.stats.RequestResult;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Spelling;
import dev.bakeoff.text.Text;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Prints the report, writes the exports and chooses the exit code. */
final class Reporter {
  private final Options options;
  private final ExportTargets exports;
  private final Gate gate;
  private final List<Arguments.Phrase> judging;
  private final Masker masker;

  Reporter(Options options, Masker masker) {
    this(options, List.of(), masker);
  }

  /** {@code judging} has the flags that judge a run anew, after its own command. */
  Reporter(Options options, List<Arguments.Phrase> judging, Masker masker) {
    this.judging = judging;
    this.masker = masker;
    this.options = options;
    exports = ExportTargets.of(options);
    gate = GateRequest.of(options);
    StudyOptions.tradeoff(options);
  }

  /** Where text for people goes: standard output, unless an export has that. */
  PrintStream screen() {
    return exports.takeStandardOutput() ? System.err : System.out;
  }

  /** Returns the exit code. */
  int report(Run run) {
    return report(analyse(run));
  }

  /** Like {@link #report(Run)}, with how the results have moved since an earlier run. */
  int report(Run run, Run earlier) {
    Analysis analysis = analyse(run).against(analyse(earlier));
    if (requireNonNull(analysis.against()).moves().isEmpty()) {
      throw new BadInput(
          "--against: the run "
              + earlier.provenance().shortId()
              + " has no "
              + run.study().primary()
              + " for any case and contender of this one; they are matched by their parameters and"
              + " names, which --name can keep");
    }
    return report(analysis);
  }

  Analysis analyse(Run run) {
    return Analysis.of(Redaction.of(run, masker).accepting(ReportOptions.accepted(options)));
  }

  int report(Analysis ungated) {
    Run run = ungated.run();
    GateRequest.requireInterleaved(gate, run.study());
    Analysis analysis = ungated.gated(gate);
    gate.limits().forEach(limit -> requireReachable(limit, analysis));
    ReportOptions.Style style = options.get(ReportOptions.STYLE);
    // Only an export shows the command, and parsing it again would slow every other run.
    Display.Command command =
        exports.files().isEmpty()
            ? Display.Command.NONE
            : ShownCommand.toRepeat(run, judging, masker);
    Display display =
        ReportOptions.display(
            options,
            run.provenance(),
            Terminal.showsColour(style, exports.takeStandardOutput() ? 2 : 1),
            command,
            masker);
    if (style == ReportOptions.Style.NONE) {
      System.err.print(TerminalRenderer.render(TerminalOutline.problems(analysis), false));
    } else {
      screen()
          .print(TerminalRenderer.render(TerminalOutline.of(analysis, display), display.colour()));
    }
    export(analysis, display);
    int code = exitCode(analysis, gate);
    Optional<String> unknown = unknownTradeoffMetric(analysis);
    if (unknown.isPresent() && code == ExitCode.DONE) {
      throw new BadInput(unknown.get());
    }
    // A script must still learn of a failure or a tripped gate from the exit code.
    unknown.ifPresent(message -> System.err.println("bakeoff: " + Text.printable(message)));
    return code;
  }

  /** A command's own metrics are not known before it has run. */
  private Optional<String> unknownTradeoffMetric(Analysis analysis) {
    List<String> known = metricsOf(analysis);
    for (String metric : StudyOptions.tradeoff(options)) {
      if (!known.isEmpty() && !known.contains(metric)) {
        return Optional.of(
            "--tradeoff: there is no metric "
                + metric
                + "; bakeoff report can weigh two of "
                + String.join(", ", known));
      }
    }
    return Optional.empty();
  }

  private static List<String> metricsOf(Analysis analysis) {
    return analysis.cases().stream()
        .flatMap(result -> result.metrics().stream())
        .map(Metric::name)
        .distinct()
        .toList();
  }

  static void requireReachable(Gate.Limit limit, Analysis analysis) {
    Optional<Metric> bounded = analysis.neverPast(limit);
    if (bounded.isPresent()) {
      throw new BadInput(
          "--fail-if-worse "
              + limit.text()
              + " could never trip, since "
              + bounded.get().name()
              + " cannot fall by more than 100%; half of it is 50%. bakeoff report can judge the"
              + " results again");
    }
  }

  /** An export that fails does not keep the others from being written. */
  private void export(Analysis analysis, Display display) {
    List<String> failures = new ArrayList<>();
    exports
        .files()
        .forEach(
            (export, file) -> {
              try {
                if (!file.equals(ExportTargets.NOWHERE)) {
                  write(file, export.renderer().apply(analysis, display));
                }
              } catch (IOException e) {
                failures.add("cannot write " + file + ": " + BadInput.explain(e));
              } catch (BadInput e) {
                failures.add(String.valueOf(e.getMessage()));
              }
            });
    if (exports.stacks() != null) {
      try {
        exportStacks(analysis, exports.stacks());
      } catch (IOException e) {
        failures.add("cannot write in " + exports.stacks() + ": " + BadInput.explain(e));
      }
    }
    if (!failures.isEmpty()) {
      throw new BadInput(
          String.join("; ", failures) + "; bakeoff report can export the results again");
    }
  }

  /** A run in which nothing could be sampled keeps its exit code. */
  private static void exportStacks(Analysis analysis, Path folder) throws IOException {
    Map<String, String> files = CollapsedStacks.of(analysis);
    if (files.isEmpty()) {
      System.err.println("bakeoff: --export-stacks wrote nothing, since nothing was sampled");
    }
    for (Map.Entry<String, String> file : files.entrySet()) {
      ExportFile.write(
          Files.createDirectories(folder).resolve(file.getKey()), file.getValue().getBytes(UTF_8));
    }
  }

  private static void write(Path file, byte[] content) throws IOException {
    if (ExportTargets.isStandardOutput(file)) {
      new FileOutputStream(FileDescriptor.out).write(content);
    } else {
      ExportFile.write(file, content);
    }
  }

  static int exitCode(Analysis analysis, Gate gate) {
    RegressionGate judged = analysis.gate();
    if (analysis.bisection() != null) {
      return switch (analysis.bisection().answer()) {
        // A case that fails at one end takes nothing from what was found in another.
        case STEPS, CREEP -> ExitCode.DONE;
        case NO_CHANGE -> analysis.anyError() ? ExitCode.FAILED : ExitCode.DONE;
        case CANNOT_TELL -> analysis.anyError() ? ExitCode.FAILED : ExitCode.UNDECIDED;
        case ENDS_BROKEN -> ExitCode.FAILED;
      };
    }
    if (analysis.anyError()) {
      return ExitCode.FAILED;
    }
    // A gate that is only in the journal is shown, but a script that did not ask for it exits 0.
    if (judged == null || !gate.isSet()) {
      return ExitCode.DONE;
    }
    if (judged.tripped()) {
      return ExitCode.GATE_TRIPPED;
    }
    // What one shard leaves open is for the pooled shards to decide.
    if (analysis.run().study().shard() != null) {
      return ExitCode.DONE;
    }
    List<Gate.Limit> unchecked =
        judged.unchecked().stream().filter(limit -> !mayBeUnmeasured(limit, analysis)).toList();
    if (!unchecked.isEmpty()) {
      throw new BadInput(
          "--fail-if-worse could compare nothing: " + whyUnchecked(unchecked.get(0), analysis));
    }
    return judged.decision() == RegressionGate.Decision.UNDECIDED && gate.failIfUndecided()
        ? ExitCode.UNDECIDED
        : ExitCode.DONE;
  }

  /**
   * A metric may belong only to benchmarks that had identical builds this time. That leaves the
   * gate undecided, but it is no mistake of the user's, unless the name is close to a known one.
   */
  private static boolean mayBeUnmeasured(Gate.Limit limit, Analysis analysis) {
    String metric = limit.metric();
    return metric != null
        && analysis.cases().stream().anyMatch(result -> result.header().identical())
        && Spelling.didYouMean(metric, metricsOf(analysis)).isEmpty();
  }

  private static String whyUnchecked(Gate.Limit limit, Analysis analysis) {
    Run run = analysis.run();
    if (run.cases().stream().anyMatch(record -> record.endedBy(Ending.Reason.INTERRUPTED))) {
      return "the run was interrupted";
    }
    if (run.cases().stream().anyMatch(record -> record.endedBy(Ending.Reason.CUT_SHORT))) {
      return "the time limit ran out first";
    }
    String metric = requireNonNullElse(limit.metric(), run.study().primary());
    String wanted = requireNonNullElse(limit.request(), metric);
    List<String> known =
        limit.request() == null
            ? metricsOf(analysis)
            : analysis.cases().stream()
                .flatMap(result -> RequestResult.names(result).stream())
                .distinct()
                .toList();
    return "no case has "
        + (limit.request() == null ? metric : "the request " + wanted)
        + " for both its baseline and another contender"
        + (known.isEmpty() || known.contains(wanted)
            ? ""
            : "; choose from " + String.join(", ", known));
  }
}
