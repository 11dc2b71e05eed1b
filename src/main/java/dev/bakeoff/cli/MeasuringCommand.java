package dev.bakeoff.cli;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.engine.Engine;
import dev.bakeoff.io.FileChecks;
import dev.bakeoff.journal.Journal;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.journal.Settings;
import dev.bakeoff.journal.StateFolder;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.plan.EngineOptions;
import dev.bakeoff.plan.FlagValues;
import dev.bakeoff.plan.Plan;
import dev.bakeoff.plan.SecretSources;
import dev.bakeoff.process.Machine;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.report.export.Export;
import dev.bakeoff.runner.Revisions;
import dev.bakeoff.text.BadInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
  private static final Set<String> NOT_SETTINGS = Set.of("--out", "--resume", "--secret");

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
  abstract Plan plan(FlagValues flags, RunContext context);

  /** The parameters' combinations. */
  List<Map<String, String>> combinations() {
    return engine.parameters().combinations();
  }

  SecretSources learnSecrets(ParseResult parsed) {
    SecretSources secrets = new SecretSources(engine.secrets, combinations());
    FlagValues.given(parsed)
        .byFlag()
        .forEach(
            (flag, values) -> {
              if (!flag.equals("--secret")) {
                values.forEach(value -> secrets.learn(flag, value));
              }
            });
    arguments(parsed).forEach(argument -> secrets.learn("", argument));
    return secrets;
  }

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
    learnSecrets(invocation.parsed());
    Reporter reporter = new Reporter(report, flags);
    checkJournal(reporter);
    // A bar would be in the way of what children print.
    ProgressLine progress =
        new ProgressLine(
            report.showsProgress() && flags.get("--show-output").isEmpty(),
            report.style == ReportOptions.Style.NONE);
    Path file;
    try (RunContext context =
        new RunContext(invocation.interruption(), progress::notice, reporter.takesStdout())) {
      List<Path> ownFiles = new ArrayList<>(reporter.files());
      if (out != null) {
        ownFiles.addAll(
            List.of(out, Path.of(out.toString().replaceFirst("\\.jsonl$", "") + ".logs")));
      }
      CommandSpec revisions = invocation.parsed().commandSpec().mixins().get("revisions");
      if (revisions != null) {
        ((Revisions) revisions.userObject()).leaveOut(ownFiles);
      }
      Plan plan = plan(flags, context);
      reporter.requireGateable(plan.study());
      reporter.requireRivals(plan.study());
      plan.inputs().values().forEach(reporter::protect);
      Settings settings = new Settings(settings(invocation.parsed()));
      Provenance origin = Origins.of(invocation, plan, engine.seed, settings, report.saved());
      file = out != null ? out : StateFolder.newJournal(origin.id());
      try (Journal journal = Journal.open(file, plan.study(), origin, settings, resume)) {
        StateFolder.noteLatest(file);
        progress.follow(plan);
        context.prepare(file);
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
      FileChecks.requireWritable("--out", out);
      Journal.requireUnused(out, resume);
      reporter.protect(out);
    }
  }

  /** The flags that shape the measurement, unmasked. */
  private static Map<String, List<String>> settings(ParseResult parsed) {
    Map<String, List<String>> settings = new TreeMap<>(FlagValues.given(parsed).byFlag());
    settings.keySet().removeAll(NOT_SETTINGS);
    settings
        .keySet()
        .removeAll(
            requireNonNull(parsed.commandSpec().mixins().get("report")).optionsMap().keySet());
    Export.ALL.forEach(export -> settings.remove(export.flag()));
    settings.put("arguments", arguments(parsed));
    return settings;
  }

  private static List<String> arguments(ParseResult parsed) {
    return parsed.matchedPositionalsSet().stream()
        .flatMap(each -> each.originalStringValues().stream())
        .toList();
  }
}
