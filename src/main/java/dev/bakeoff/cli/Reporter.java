package dev.bakeoff.cli;

import dev.bakeoff.io.ExportFile;
import dev.bakeoff.io.FileChecks;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.FlagValues;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.export.Export;
import dev.bakeoff.report.terminal.TerminalReport;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints the report, writes the exports and chooses the exit code. */
final class Reporter {
  private static final String STDOUT = "-";

  private final ReportOptions options;
  private final Map<Export, String> exports = new LinkedHashMap<>();
  private final @Nullable Double threshold;

  /** Refuses now whatever could not be written later. */
  Reporter(ReportOptions options, FlagValues flags) {
    this.options = options;
    threshold =
        options.failIfWorse == null
            ? null
            : Quantities.percent("--fail-if-worse", options.failIfWorse);
    if (options.failIfUndecided && threshold == null) {
      throw new BadInput("--fail-if-undecided needs --fail-if-worse");
    }
    Map<Path, String> taken = new HashMap<>();
    for (Export export : Export.ALL) {
      if (flags.get(export.flag()).isEmpty()) {
        continue;
      }
      String target = flags.get(export.flag()).get(0);
      String rival =
          target.equals("/dev/null")
              ? null
              : taken.put(Path.of(target).toAbsolutePath().normalize(), export.flag());
      if (rival != null) {
        throw new BadInput(
            rival
                + " and "
                + export.flag()
                + " cannot both write to "
                + (target.equals(STDOUT) ? "standard output" : target));
      }
      if (!target.equals(STDOUT)) {
        FileChecks.requireWritable(export.flag(), Path.of(target));
      }
      exports.put(export, target);
    }
  }

  List<Path> files() {
    return exports.values().stream().map(Path::of).toList();
  }

  boolean takesStdout() {
    return exports.containsValue(STDOUT);
  }

  /** Refuses an export that would overwrite a journal or an input. */
  void protect(Path file) {
    exports.forEach(
        (export, target) -> {
          if (isSameFile(Path.of(target), file)) {
            throw new BadInput(export.flag() + " would overwrite " + file);
          }
        });
  }

  private static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one.toAbsolutePath().normalize(), other.toAbsolutePath().normalize());
    } catch (IOException oneIsMissing) {
      return false;
    }
  }

  void requireGateable(StudyHeader study) {
    if (threshold != null
        && !options.allowNotInterleaved
        && !study.cases().stream().allMatch(CaseHeader::interleaved)) {
      throw new BadInput(
          "--fail-if-worse: these samples are not interleaved, so a change in the machine could"
              + " trip the gate; add --allow-not-interleaved to gate them anyway");
    }
  }

  /** Refuses, before anything is measured, a gate that will have nothing to compare. */
  void requireRivals(StudyHeader study) {
    if (threshold != null
        && study.cases().stream().allMatch(header -> header.contenders().size() < 2)) {
      throw new BadInput(
          "--fail-if-worse has nothing to compare: give a second contender, or two revisions with"
              + " --git-rev");
    }
  }

  @Nullable Double gateLimit() {
    return threshold;
  }

  int report(Run run) {
    Analysis analysis = Analysis.of(run).gated(threshold);
    Display display =
        options.display(
            run.provenance().display(), ReportOptions.isTerminal(takesStdout() ? 2 : 1));
    if (options.style == ReportOptions.Style.NONE) {
      System.err.print(TerminalReport.problems(analysis));
    } else {
      (takesStdout() ? System.err : System.out).print(TerminalReport.of(analysis, display));
    }
    List<String> failures = new ArrayList<>();
    exports.forEach(
        (export, target) -> {
          try {
            write(target, export.renderer().apply(analysis, display));
          } catch (IOException e) {
            failures.add("cannot write " + target + ": " + BadInput.explain(e));
          } catch (BadInput e) {
            failures.add(String.valueOf(e.getMessage()));
          }
        });
    if (!failures.isEmpty()) {
      throw new BadInput(
          String.join("; ", failures) + "; bakeoff report can export the results again");
    }
    return exitCode(analysis);
  }

  private int exitCode(Analysis analysis) {
    RegressionGate gate = analysis.gate();
    if (analysis.anyError()) {
      return ExitCode.FAILED;
    }
    if (gate == null) {
      return ExitCode.DONE;
    }
    boolean interrupted =
        analysis.run().cases().stream()
            .anyMatch(record -> record.endedBy(Ending.Reason.INTERRUPTED));
    if (gate.comparedNothing()) {
      throw new BadInput(
          "--fail-if-worse could compare nothing: "
              + (interrupted
                  ? "the run was interrupted"
                  : "no case has "
                      + analysis.run().study().primary()
                      + " for both its baseline and another contender"));
    }
    return switch (gate.decision()) {
      case TRIPPED -> ExitCode.GATE_TRIPPED;
      case UNDECIDED -> options.failIfUndecided ? ExitCode.GATE_UNDECIDED : ExitCode.DONE;
      case PASSED -> ExitCode.DONE;
    };
  }

  private static void write(String target, byte[] content) throws IOException {
    if (target.equals(STDOUT)) {
      new FileOutputStream(FileDescriptor.out).write(content);
    } else {
      ExportFile.write(Path.of(target), content);
    }
  }
}
