package dev.bakeoff.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.engine.FlagValues;
import dev.bakeoff.engine.Flags;
import dev.bakeoff.journal.StateFolder;
import dev.bakeoff.journal.imports.Imports;
import dev.bakeoff.model.BadInput;
import dev.bakeoff.model.Quantities;
import dev.bakeoff.model.Question;
import dev.bakeoff.model.Run;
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
        "Analyse a journal, or results from hyperfine, JMH, pytest-benchmark, pyperf, Go or a"
            + " table. Given several files, each is a contender.",
    footer = "  bakeoff report old.txt new.txt --export-html report.html")
final class ReportCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = "The results; the latest journal by default.")
  List<Path> files = new ArrayList<>();

  @Option(names = "--primary", paramLabel = "METRIC", description = "Decide by another metric.")
  @Nullable String primary;

  @Option(names = "--margin", paramLabel = "PERCENT", description = "Use another margin.")
  @Nullable String margin;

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
    chosen.forEach(reporter::protect);
    Run run = Imports.read(chosen, invocation.words());
    if (primary != null
        && run.cases().stream()
            .flatMap(record -> record.trials().stream())
            .noneMatch(trial -> trial.outcome().has(requireNonNull(primary)))) {
      throw new BadInput("--primary: these results have no metric " + primary);
    }
    Question asked = run.question();
    reporter.requireGateable(asked);
    Question question =
        new Question(
            asked.kind(),
            asked.title(),
            requireNonNullElse(primary, asked.primary()),
            margin == null ? asked.margin() : Quantities.percent("--margin", margin),
            asked.launchCost(),
            asked.cases());
    return reporter.report(new Run(question, run.provenance(), run.cases()));
  }
}
