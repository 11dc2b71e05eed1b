package dev.bakeoff.cli;

import static dev.bakeoff.plan.Option.Trait.REPEATS;
import static dev.bakeoff.plan.ValueTypes.PERCENT;
import static dev.bakeoff.plan.ValueTypes.TEXT;
import static dev.bakeoff.plan.ValueTypes.choice;

import dev.bakeoff.importer.DecimalMark;
import dev.bakeoff.importer.Imports;
import dev.bakeoff.model.Run;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.runner.ExportTargets;
import dev.bakeoff.runner.ReportOptions;
import java.nio.file.Path;
import java.util.List;

/** {@code bakeoff report}. */
final class ReportCommand implements Subcommand {
  /** These are loaded only when the subcommand is used, which keeps the others' start short. */
  private static final class Flags {
    static final OptionTable TABLE = new OptionTable();
    static final Option<String> PRIMARY =
        TABLE.add(Option.of("primary", TEXT, "METRIC", "Decide by another metric."));
    static final Option<Double> MARGIN =
        TABLE.add(Option.of("margin", PERCENT, "PERCENT", "Use another margin."));
    static final Option<String> METRIC =
        TABLE.add(
            Option.of(
                    "metric",
                    TEXT,
                    "NAME:UNIT:WAY",
                    "Which WAY a metric is better, lower or higher, and its unit where the file has"
                        + " none.")
                .with(REPEATS));
    static final Option<DecimalMark> DECIMAL =
        TABLE.add(
            Option.of(
                "decimal",
                choice(DecimalMark.class),
                "MARK",
                "The decimal mark in a table: point or comma."));
    static final Option<Boolean> IGNORE_FAILURE =
        TABLE.add(
            Option.onOff("ignore-failure", "Rank hyperfine's commands whatever their exit codes."));
  }

  @Override
  public String name() {
    return "report";
  }

  @Override
  public Usage usage() {
    return new Usage(
        "Analyse saved or imported results",
        "Analyse a journal, or results from hyperfine, JMH, Google Benchmark, pytest-benchmark,"
            + " pyperf, Go or a table. Given several files, each is a contender.",
        "bakeoff report old.txt new.txt --export-html report.html",
        "[FILE...]",
        "The results, or - for standard input; the latest journal by default.");
  }

  @Override
  public OptionTable options(List<String> words) {
    return OptionTable.of(Flags.TABLE, ReportOptions.TABLE);
  }

  @Override
  public int call(Arguments arguments, Interruption interruption) {
    Options options = arguments.options();
    Reporter reporter = new Reporter(options);
    ExportTargets exports = ExportTargets.of(options);
    exports.requireWritable();
    List<Path> files = arguments.journals();
    files.stream().filter(file -> !PipedFiles.isStandardInput(file)).forEach(exports::protect);
    Imports.Options reading =
        new Imports.Options(
            options.orNull(Flags.PRIMARY),
            options.orNull(Flags.MARGIN),
            options.all(Flags.METRIC),
            options.orNull(Flags.DECIMAL),
            options.get(Flags.IGNORE_FAILURE));
    Run run;
    try (PipedFiles pipes = new PipedFiles(interruption)) {
      run =
          Imports.read(files.stream().map(pipes::open).toList(), reading, arguments.commandLine());
    }
    return reporter.report(run);
  }
}
