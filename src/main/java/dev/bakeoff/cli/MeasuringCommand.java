package dev.bakeoff.cli;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.engine.Engine;
import dev.bakeoff.engine.EngineOptions;
import dev.bakeoff.engine.FlagValues;
import dev.bakeoff.engine.Plan;
import dev.bakeoff.journal.Journal;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.journal.StateFolder;
import dev.bakeoff.model.BadInput;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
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

  /** A run as its journal has it, and how to report it. */
  record Measured(Run run, Reporter reporter) {}

  /** Checks the flags and builds the contenders, without measuring them. */
  abstract Plan plan(FlagValues flags, Rig rig);

  /** All the flags in force. */
  FlagValues flags(ParseResult parsed) {
    return FlagValues.given(parsed);
  }

  @Override
  public void customise(CommandSpec spec, List<String> words) {
    ReportOptions.addExports(spec);
  }

  @Override
  public int call(Invocation invocation) {
    Measured measured = measure(invocation);
    return measured.reporter.report(measured.run);
  }

  Measured measure(Invocation invocation) {
    FlagValues flags = flags(invocation.parsed());
    Reporter reporter = new Reporter(report, flags);
    checkJournal(reporter);
    // A bar would be in the way of what children print.
    ProgressLine progress =
        new ProgressLine(
            report.showsProgress() && flags.get("--show-output").isEmpty(),
            report.style == ReportOptions.Style.NONE);
    Path file;
    try (Rig rig = new Rig(invocation.interruption(), progress::notice, reporter.takesStdout())) {
      Plan plan = plan(flags, rig);
      reporter.requireGateable(plan.question());
      reporter.requireRivals(plan.question());
      plan.inputs().values().forEach(reporter::protect);
      Provenance origin =
          Origins.of(invocation, plan, engine.seed, settings(invocation.parsed()), report.saved());
      file = out != null ? out : StateFolder.newJournal(origin.id());
      try (Journal journal = Journal.open(file, plan.question(), origin, resume)) {
        StateFolder.noteLatest(file);
        progress.follow(plan);
        rig.prepare(file);
        new Engine(
                plan.rule().gated(reporter.gateLimit()),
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
    return new Measured(JournalReader.read(file), reporter);
  }

  private void checkJournal(Reporter reporter) {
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
  }

  private static Map<String, String> settings(ParseResult parsed) {
    Map<String, String> settings = new TreeMap<>();
    CommandSpec reporting = requireNonNull(parsed.commandSpec().mixins().get("report"));
    FlagValues.given(parsed)
        .byFlag()
        .forEach(
            (flag, values) -> {
              if (!NOT_SETTINGS.contains(flag)
                  && !reporting.optionsMap().containsKey(flag)
                  && Export.ALL.stream().noneMatch(export -> export.flag().equals(flag))) {
                settings.put(flag, Shell.join(values.stream().map(Secrets::mask).toList()));
              }
            });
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
