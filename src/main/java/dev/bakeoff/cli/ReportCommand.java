package dev.bakeoff.cli;

import dev.bakeoff.engine.FlagValues;
import dev.bakeoff.engine.Flags;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.journal.StateFolder;
import dev.bakeoff.model.Run;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;

/** {@code bakeoff report}. */
@Command(
    description = "Analyse saved results. As FILE, - is standard output.",
    footer = "  bakeoff report run.jsonl --export-markdown -")
final class ReportCommand implements Subcommand {
  @Parameters(
      paramLabel = "JOURNAL",
      arity = "0..1",
      description = "A journal; the latest by default.")
  @Nullable Path journal;

  @Mixin final ReportOptions report = new ReportOptions();

  @Override
  public void customise(CommandSpec spec, List<String> words) {
    Flags.alias(spec, "--time-unit", "-u");
    ReportOptions.addExports(spec);
  }

  @Override
  public int call(Invocation invocation) {
    Reporter reporter = new Reporter(report, FlagValues.given(invocation.parsed()));
    Path file = journal != null ? journal : StateFolder.latest();
    reporter.protect(file);
    Run run = JournalReader.read(file);
    reporter.requireGateable(run.question());
    return reporter.report(run);
  }
}
