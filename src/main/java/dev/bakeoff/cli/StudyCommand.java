package dev.bakeoff.cli;

import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.plan.EngineOptions;
import dev.bakeoff.plan.FlagValues;
import dev.bakeoff.plan.Plan;
import dev.bakeoff.plan.SecretSources;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.report.terminal.Changes;
import dev.bakeoff.runner.Revisions;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.study.Study;
import dev.bakeoff.study.StudyFile;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.secrets.Secrets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;

/** {@code bakeoff study}. */
@Command(
    description =
        "Run a study file, with the servers that it needs. It also takes the flags of the file's"
            + " kind, which win over the file's.",
    footer = "  bakeoff study servers.yaml --git-rev main,HEAD --fail-if-worse 5%%")
final class StudyCommand extends MeasuringCommand {
  @Parameters(paramLabel = "FILE.yaml", description = "The study; bakeoff init prints a starter.")
  Path path = Path.of("");

  @Option(
      names = "--dry-run",
      description = "Print the plan and the expected time, and run nothing.")
  boolean dryRun;

  @Option(
      names = "--watch",
      arity = "1..*",
      paramLabel = "PATH",
      description = "Run again whenever these change.")
  List<Path> watched = new ArrayList<>();

  @Mixin final Revisions revisions = new Revisions();

  private @Nullable StudyFile file;

  /** The flags that concern a whole study, whatever its kind. */
  static List<OptionSpec> studyFlags() {
    CommandSpec spec = CommandSpec.forAnnotatedObject(new StudyCommand());
    ReportOptions.addExports(spec);
    return spec.options();
  }

  /** The file says which kind's flags there are, so it is found before the words are parsed. */
  @Override
  public void customise(CommandSpec spec, List<String> words) {
    super.customise(spec, words);
    Stream.concat(
            words.stream().limit(1).filter(word -> !word.startsWith("-")),
            words.stream().filter(word -> word.matches("(?i)[^-].*\\.ya?ml")))
        .findFirst()
        .ifPresent(
            name -> {
              file = new StudyFile(Path.of(name), studyFlags());
              FlagValues.declareAsText(file.kind().options().get(), spec);
            });
  }

  private StudyFile file() {
    if (file == null) {
      file = new StudyFile(path, studyFlags());
    }
    return file;
  }

  @Override
  FlagValues flags(ParseResult parsed) {
    FlagValues given = FlagValues.given(parsed);
    FlagValues fromFile =
        file()
            .studyFlags(
                one -> one.into(new StudyCommand.Unnamed()).engine.rule(StoppingRule.COMMANDS))
            .notIn(given);
    Stream.of(engine, report, revisions).forEach(fromFile::into);
    fromFile.get("--out").forEach(journal -> out = Path.of(journal));
    return fromFile.overriddenBy(given);
  }

  @Override
  List<Map<String, String>> combinations() {
    return file().combinations(engine.parameters());
  }

  @Override
  SecretSources learnSecrets(ParseResult parsed) {
    file().studyFlags(flag -> {}).get("--secret").forEach(Secrets.masker()::addName);
    SecretSources secrets = super.learnSecrets(parsed);
    file().teach(secrets);
    return secrets;
  }

  /** The study's flags without its file, for checking one of them. */
  static final class Unnamed {
    @Mixin final EngineOptions engine = new EngineOptions();
    @Mixin final ReportOptions report = new ReportOptions();
  }

  @Override
  Plan plan(FlagValues flags, RunContext context) {
    return new Study(file(), flags, engine, revisions, context)
        .plan()
        .with(Map.of(), Map.of(path.toString(), path));
  }

  @Override
  public int call(Invocation invocation) {
    if (dryRun) {
      learnSecrets(invocation.parsed());
      try (RunContext context = new RunContext(invocation.interruption(), Main::say, false)) {
        System.out.print(
            new Study(file(), flags(invocation.parsed()), engine, revisions, context).describe());
      }
      return ExitCode.DONE;
    }
    if (watched.isEmpty()) {
      return super.call(invocation);
    }
    if (out != null) {
      throw new BadInput(
          "--watch cannot be combined with --out, since each run has its own journal");
    }
    Watcher watcher = new Watcher(watched, path, invocation.interruption());
    for (Analysis before = null; ; watcher.awaitChange()) {
      try {
        Subcommands.Parsed again = Subcommands.parse(invocation.words(), invocation.interruption());
        Measured measured = ((StudyCommand) again.subcommand()).measure(again.invocation());
        measured.reporter().report(measured.run());
        watcher.ignore(measured.reporter().files());
        Analysis now = Analysis.of(measured.run());
        if (invocation.interruption().wasRequested()) {
          return ExitCode.INTERRUPTED;
        }
        if (before != null) {
          (measured.reporter().takesStdout() ? System.err : System.out)
              .print(Changes.between(before, now));
        }
        before = now;
      } catch (BadInput e) {
        Main.say(String.valueOf(e.getMessage()));
      }
      System.err.println("Watching for changes; Ctrl-C ends.");
    }
  }
}
