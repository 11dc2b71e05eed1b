package dev.bakeoff.cli;

import static dev.bakeoff.plan.Option.Role.REPORT;
import static dev.bakeoff.plan.Option.Trait.REPEATS;
import static dev.bakeoff.plan.ValueTypes.PATH;

import dev.bakeoff.cluster.ClusterOptions;
import dev.bakeoff.model.Run;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.outline.TerminalOutline;
import dev.bakeoff.report.terminal.TerminalRenderer;
import dev.bakeoff.runner.DryRun;
import dev.bakeoff.runner.ExportTargets;
import dev.bakeoff.runner.Kinds;
import dev.bakeoff.runner.MaskedErrors;
import dev.bakeoff.runner.Planner;
import dev.bakeoff.runner.StudyReader;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** {@code bakeoff study}: a study that a file describes. */
record StudyCommand(StudyReader studies) implements Subcommand {
  /** These are loaded only when the subcommand is used, which keeps the others' start short. */
  private static final class Flags {
    static final OptionTable TABLE = new OptionTable();
    static final Option<Boolean> DRY_RUN =
        TABLE.add(
            Option.onOff(
                    "dry-run",
                    "Print the plan and the expected time, and run nothing. With --kubernetes,"
                        + " print the Job's manifest.")
                .as(REPORT));
    static final Option<Path> WATCH =
        TABLE.add(
            Option.of("watch", PATH, "PATH...", "Run again whenever these change.")
                .with(REPEATS, Option.Trait.TAKES_THE_REST)
                .as(REPORT));
  }

  @Override
  public String name() {
    return "study";
  }

  @Override
  public Usage usage() {
    return new Usage(
        "Run any of these from a file, with the servers they need",
        "Run a study file, with the servers that it needs. It also takes the flags of the file's"
            + " kind, which win over the file's keys; bakeoff study FILE.yaml --help lists them.",
        "bakeoff study servers.yaml --git-rev main,HEAD --fail-if-worse 5%",
        "FILE.yaml",
        "The study; bakeoff init prints a starter.");
  }

  /**
   * The file says which kind's flags there are, while the flags say which word is the file. So each
   * kind is tried, and the one is taken whose flags leave a file of that kind.
   */
  @Override
  public OptionTable options(List<String> words) {

    for (ContenderKind kind : Kinds.ALL) {
      OptionTable table = optionsFor(kind);
      if (leavesFileOf(kind, table, words)) {
        return table;
      }
    }
    // There is a mistake, or no file. The likeliest file's flags give the best message, or help.
    return Stream.concat(
            words.stream().limit(1).filter(word -> !word.startsWith("-")),
            words.stream().filter(word -> word.matches("(?i)[^-=][^=]*\\.ya?ml")))
        .findFirst()
        .map(file -> optionsFor(studies.kindOf(Path.of(file))))
        .orElseGet(StudyCommand::optionsForAnyKind);
  }

  /** The options of a study file of this kind, which include all those of its own subcommand. */
  static OptionTable optionsFor(ContenderKind kind) {
    return OptionTable.of(optionsForAnyKind(), kind.options());
  }

  private static OptionTable optionsForAnyKind() {
    return OptionTable.of(Flags.TABLE, ClusterOptions.TABLE, Kinds.studyFileOptions());
  }

  private boolean leavesFileOf(ContenderKind kind, OptionTable table, List<String> words) {
    try {
      List<String> positionals = new ArgumentParser(table).positionals(words);
      return !positionals.isEmpty() && studies.kindOf(Path.of(positionals.get(0))).equals(kind);
    } catch (BadInput notThisKind) {
      return false;
    }
  }

  /** Whether an option says what to do with a study, and is no part of it. */
  static boolean isOwn(Option<?> option) {
    return Flags.TABLE.options().contains(option)
        || ClusterOptions.TABLE.options().contains(option);
  }

  @Override
  public StudySpec study(Arguments arguments) {
    Options overrides = arguments.options().where(option -> !isOwn(option));
    if (arguments.positionals().isEmpty() && overrides.equals(arguments.options())) {
      return Resuming.study(overrides, studies).orElseThrow(() -> Arguments.missing(this));
    }
    arguments.requireAtMost(1);
    return studies.read(Path.of(arguments.required(this).get(0)), overrides);
  }

  @Override
  public int call(Arguments arguments, Interruption interruption) {
    Options overrides = arguments.options().where(option -> !isOwn(option));
    if (ClusterOptions.areGiven(arguments.options())) {
      if (arguments.options().has(Flags.WATCH)) {
        throw new BadInput("--watch cannot be combined with --kubernetes");
      }
      return new OnKubernetes(arguments, study(arguments))
          .run(overrides, arguments.options().get(Flags.DRY_RUN), interruption);
    }
    Supplier<StudyPlan> planning = () -> Planner.plan(study(arguments));
    if (arguments.options().get(Flags.DRY_RUN)) {
      System.out.print(DryRun.describe(planning.get()));
      return ExitCode.DONE;
    }
    if (!arguments.options().has(Flags.WATCH)) {
      return Measuring.runAndReport(planning.get(), arguments, interruption);
    }
    if (overrides.has(StudyOptions.OUT)) {
      throw new BadInput(
          "--watch cannot be combined with --out, since each run has its own journal");
    }
    Path file = Path.of(arguments.required(this).get(0));
    arguments.requireAtMost(1);
    return watch(
        planning,
        new Watcher(arguments.options().all(Flags.WATCH), file, interruption),
        arguments,
        interruption);
  }

  /**
   * Runs the study again after each change, until Ctrl-C. A mistake is told, and then waited out.
   */
  private static int watch(
      Supplier<StudyPlan> planning,
      Watcher watcher,
      Arguments arguments,
      Interruption interruption) {
    for (Analysis before = null; ; watcher.awaitChange()) {
      try {
        StudyPlan plan = planning.get();
        Run run = Measuring.run(plan, arguments, interruption);
        Reporter reporter = new Reporter(plan.study().options(), plan.masker());
        MaskedErrors.around(plan.masker(), () -> reporter.report(run));
        watcher.ignore(ExportTargets.of(plan.study().options()).allFiles());
        if (interruption.wasRequested()) {
          return ExitCode.INTERRUPTED;
        }
        Analysis now = Analysis.of(run);
        if (before != null) {
          List<Block> changes = TerminalOutline.findings(now.against(before));
          reporter.screen().print("\n" + TerminalRenderer.render(changes, false));
        }
        before = now;
      } catch (BadInput e) {
        Application.say(String.valueOf(e.getMessage()));
      }
      System.err.println("Watching for changes; Ctrl-C ends.");
    }
  }
}
