package dev.bakeoff.cli;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.engine.Engine;
import dev.bakeoff.engine.EngineOptions;
import dev.bakeoff.engine.Plan;
import dev.bakeoff.journal.Journal;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.journal.StateFolder;
import dev.bakeoff.model.BadInput;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Secrets;
import dev.bakeoff.process.Folders;
import dev.bakeoff.process.Machine;
import dev.bakeoff.process.Rig;
import dev.bakeoff.process.Shell;
import dev.bakeoff.report.Export;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** What the commands that measure have in common: plan, journal, engine, report. */
abstract class MeasuringCommand implements Subcommand {
  /** Flags outside {@link ReportOptions} that a resumed run may change. */
  private static final Set<String> NOT_SETTINGS = Set.of("--out", "--resume");

  @Mixin final EngineOptions engine = new EngineOptions();

  @Option(
      names = "--out",
      paramLabel = "JOURNAL",
      description = "Where to keep the trials; never overwritten.")
  @Nullable Path out;

  @Option(names = "--resume", description = "Continue the journal named by --out.")
  boolean resume;

  @Mixin final ReportOptions report = new ReportOptions();

  /** Checks the flags and builds the contenders, without measuring them. */
  abstract Plan plan(ParseResult parsed, Rig rig);

  /** Whether children write to the terminal, where a bar would be in their way. */
  boolean showsOutput(ParseResult parsed) {
    return parsed.hasMatchedOption("--show-output");
  }

  @Override
  public void customise(CommandSpec spec) {
    ReportOptions.addExports(spec);
  }

  @Override
  public int call(Invocation invocation) {
    Reporter reporter = new Reporter(report, invocation.parsed());
    if (out == null && resume) {
      throw new BadInput("--resume needs --out, to name the journal");
    }
    if (out != null) {
      if (out.toString().equals("-") || (Files.exists(out) && !Files.isRegularFile(out))) {
        throw new BadInput("--out: the journal must be a regular file, which " + out + " is not");
      }
      Folders.requireWritable("--out", out);
      Journal.requireUnused(out, resume);
      reporter.protect(out);
    }
    ProgressLine progress =
        new ProgressLine(
            report.showsProgress() && !showsOutput(invocation.parsed()),
            report.style == ReportOptions.Style.NONE);
    Path file;
    try (Rig rig = new Rig(invocation.interruption(), progress::notice, reporter.takesStdout())) {
      Plan plan = plan(invocation.parsed(), rig);
      reporter.requireGateable(plan.question());
      plan.inputs().values().forEach(reporter::protect);
      Provenance origin =
          Origins.of(invocation, plan, engine.seed, settings(invocation.parsed()), report.saved());
      file = out != null ? out : StateFolder.newJournal(origin.id());
      try (Journal journal = Journal.open(file, plan.question(), origin, resume)) {
        StateFolder.noteLatest(file);
        progress.follow(plan);
        rig.prepare();
        new Engine(
                plan.rule(),
                journal,
                progress,
                invocation.interruption(),
                System::nanoTime,
                plan.watchMachine() ? Machine::watch : () -> List::of)
            .run(plan.cases(), journal.earlier());
      }
    } finally {
      progress.clear();
    }
    return reporter.report(JournalReader.read(file));
  }

  private static Map<String, String> settings(ParseResult parsed) {
    Map<String, String> settings = new TreeMap<>();
    CommandSpec reporting = parsed.commandSpec().mixins().get("report");
    for (OptionSpec option : parsed.matchedOptions()) {
      String flag = option.longestName();
      if (!NOT_SETTINGS.contains(flag)
          && !requireNonNull(reporting).optionsMap().containsKey(flag)
          && Export.ALL.stream().noneMatch(export -> export.flag().equals(flag))) {
        settings.put(
            flag, Shell.join(option.originalStringValues().stream().map(Secrets::mask).toList()));
      }
    }
    settings.put(
        "arguments",
        Shell.join(
            parsed.matchedPositionalsSet().stream()
                .flatMap(each -> each.originalStringValues().stream())
                .map(Secrets::mask)
                .toList()));
    return settings;
  }
}
