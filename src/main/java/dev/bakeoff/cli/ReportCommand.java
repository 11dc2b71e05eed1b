package dev.bakeoff.cli;

import dev.bakeoff.importer.DecimalMark;
import dev.bakeoff.importer.Imports;
import dev.bakeoff.journal.StateFolder;
import dev.bakeoff.model.Run;
import dev.bakeoff.plan.FlagValues;
import dev.bakeoff.plan.Flags;
import dev.bakeoff.text.Quantities;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bakeoff report}. */
@Command(
    description =
        "Analyse a journal, or results from hyperfine, JMH, Google Benchmark, pytest-benchmark,"
            + " pyperf, Go or a table. Given several files, each is a contender.",
    footer = "  bakeoff report old.txt new.txt --export-html report.html")
final class ReportCommand implements Subcommand {
  @Parameters(
      paramLabel = "FILE",
      description = "The results, or - for standard input; the latest journal by default.")
  List<Path> files = new ArrayList<>();

  @Option(names = "--primary", paramLabel = "METRIC", description = "Decide by another metric.")
  @Nullable String primary;

  @Option(names = "--margin", paramLabel = "PERCENT", description = "Use another margin.")
  @Nullable String margin;

  @Option(
      names = "--metric",
      paramLabel = "NAME:UNIT:lower|higher",
      description = "Which way a metric is better, and its unit where the file has none.")
  List<String> metrics = new ArrayList<>();

  @Option(
      names = "--decimal",
      paramLabel = "MARK",
      description = "The decimal mark in a table: point or comma.")
  @Nullable DecimalMark decimal;

  @Option(
      names = "--ignore-failure",
      description = "Rank hyperfine's commands whatever their exit codes.")
  boolean ignoreFailure;

  @Mixin final ReportOptions report = new ReportOptions();

  @Override
  public void customise(CommandSpec spec, List<String> words) {
    Flags.alias(spec, "--time-unit", "-u");
    ReportOptions.addExports(spec);
  }

  @Override
  public int call(Invocation invocation) {
    Reporter reporter = new Reporter(report, FlagValues.given(invocation.parsed()));
    List<Path> chosen = files.isEmpty() ? List.of(StateFolder.latest()) : files;
    chosen.stream().filter(file -> !PipedFiles.isStandardInput(file)).forEach(reporter::protect);
    Imports.Options options =
        new Imports.Options(
            primary,
            margin == null ? null : Quantities.percent("--margin", margin),
            metrics,
            decimal,
            ignoreFailure);
    Run run;
    try (PipedFiles pipes = new PipedFiles(invocation.interruption())) {
      run = Imports.read(chosen.stream().map(pipes::open).toList(), options, invocation.words());
    }
    reporter.requireGateable(run.study());
    return reporter.report(run);
  }
}
