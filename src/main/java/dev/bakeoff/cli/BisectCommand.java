package dev.bakeoff.cli;

import dev.bakeoff.bisect.Bisector;
import dev.bakeoff.bisect.Commentary;
import dev.bakeoff.bisect.Histories;
import dev.bakeoff.engine.TimeLimit;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.BisectionRecord;
import dev.bakeoff.model.History;
import dev.bakeoff.model.Order;
import dev.bakeoff.model.Run;
import dev.bakeoff.plan.ExplainOptions;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.runner.GateRequest;
import dev.bakeoff.runner.MaskedErrors;
import dev.bakeoff.runner.Planner;
import dev.bakeoff.runner.Races;
import dev.bakeoff.runner.ReportOptions;
import dev.bakeoff.stats.Judge;
import dev.bakeoff.stats.bisection.Bisection;
import dev.bakeoff.stats.bisection.RaceResult;
import dev.bakeoff.text.BadInput;
import java.util.List;
import java.util.Optional;

/** {@code bakeoff bisect}: a range, and then the command line of another subcommand. */
final class BisectCommand implements Subcommand {
  static final String NAME = "bisect";
  private static final String EXAMPLE = "bakeoff bisect v1.0..HEAD --setup make ./prog";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Usage usage() {
    return new Usage(
        "Find the commits that made it slower, or faster",
        "Find the commits in a range that changed a figure. It races a few commits at a time:"
            + " --time-limit is for the whole search, and -r and --budget are for each race. It"
            + " exits 0 with an answer, and 4 if it could not tell.",
        EXAMPLE,
        "OLD..NEW [SUBCOMMAND] [FLAGS] ...",
        "The range, and then what to measure: commands, or functions, suite or study with its"
            + " arguments. For their flags, ask as in: bakeoff bisect suite --help");
  }

  @Override
  public OptionTable options(List<String> words) {
    return new OptionTable();
  }

  /** A command line that has a range and something to measure goes to {@link #bisect} instead. */
  @Override
  public int call(Arguments arguments, Interruption interruption) {
    throw lacksRange();
  }

  private static BadInput lacksRange() {
    return new BadInput("give a range and then what to measure, as in: " + EXAMPLE);
  }

  /** A command line that may begin with {@code bisect} and a range, without those words. */
  static List<String> measuringPart(List<String> commandLine) {
    if (!commandLine.get(0).equals(NAME)) {
      return commandLine;
    }
    if (rangeOf(commandLine).isPresent()) {
      return commandLine.subList(2, commandLine.size());
    }
    if (commandLine.stream().noneMatch(word -> word.matches("--resume.*|--help|-h"))) {
      throw lacksRange();
    }
    return commandLine.subList(1, commandLine.size());
  }

  private static Optional<String> rangeOf(List<String> commandLine) {
    return commandLine.size() > 2 && commandLine.get(0).equals(NAME)
        ? Optional.of(commandLine.get(1)).filter(Histories::isRange)
        : Optional.empty();
  }

  /** Whether these arguments begin a bisection, or go on with one. */
  static boolean isAskedFor(Arguments arguments) {
    List<String> words = arguments.commandLine();
    return (words.size() > 1 && words.get(0).equals(NAME))
        || resumedRange(arguments.options()).isPresent();
  }

  private static Optional<History> resumedRange(Options options) {
    return Resuming.journal(options)
        .map(JournalReader::read)
        .map(Run::bisection)
        .map(BisectionRecord::range);
  }

  /** Bisects the study that another subcommand's arguments describe. Returns the exit code. */
  static int bisect(Subcommand measuring, Arguments given, Interruption interruption) {
    TimeLimit limit = new TimeLimit(StudyOptions.timeLimit(given.options()), System::nanoTime);
    requireUsable(measuring, given.options());
    Arguments arguments = given.with(given.options().without(StudyOptions.TIME_LIMIT));
    StudySpec study = measuring.study(arguments);
    History range = range(given, study);
    List<History.Entry> ends = List.of(range.first(), range.last());
    arguments = arguments.with(Races.atCommits(arguments.options(), ends));
    if (study.file() != null && !arguments.positionals().isEmpty()) {
      // A file's combinations are cases only under revisions, so it is read again with those.
      study = measuring.study(arguments);
    }
    StudyPlan plan = Planner.plan(study.with(withoutGate(Races.atCommits(study.options(), ends))));
    requireRaces(plan);

    Options options = plan.study().options();
    boolean quiet = options.get(ReportOptions.STYLE) == ReportOptions.Style.NONE;
    Run run;
    try (ProgressLine progress = Measuring.progressOf(plan, false)) {
      Commentary commentary = new Commentary(quiet ? line -> {} : progress::betweenRaces);
      run =
          JournalReader.read(
              new Bisector(plan, limit, progress, interruption, commentary)
                  .run(range, arguments.invocation()));
    }
    try {
      return MaskedErrors.around(
          plan.masker(),
          () ->
              new Reporter(options, plan.masker())
                  .report(ReportOptions.titled(run, options, plan.masker())));
    } finally {
      if (interruption.wasRequested()) {
        System.err.println(Resuming.afterInterruption(run, options));
      } else if (needsMoreTime(Bisection.of(run).orElseThrow())) {
        System.err.println(Resuming.toEndBisection(run, options, limit));
      }
    }
  }

  /** No number of rounds ends a doubt that comes from a caveat, such as an unused checkout. */
  private static boolean needsMoreTime(Bisection bisection) {
    List<RaceResult> races = bisection.races();
    return !bisection.tasks().isEmpty()
        && (races.isEmpty() || races.get(races.size() - 1).result().forbiddingAWinner().isEmpty());
  }

  private static void requireUsable(Subcommand measuring, Options given) {
    if (measuring instanceof KindCommand command
        && !command.kind().options().options().contains(StudyOptions.GIT_REV)) {
      throw new BadInput(
          measuring.name()
              + " takes revisions only in a study file; use bakeoff bisect OLD..NEW study"
              + " FILE.yaml");
    }
    for (Option<?> option : given.settings().keySet()) {
      if (refuses(option)) {
        throw new BadInput("bisect cannot be combined with " + option.flag());
      }
    }
  }

  /** A resumed run keeps its commits, wherever the names in its range lead by now. */
  private static History range(Arguments given, StudySpec study) {
    Optional<String> typed = rangeOf(given.commandLine());
    History resumed = resumedRange(given.options()).orElse(null);
    if (resumed != null && typed.stream().allMatch(resumed.name()::equals)) {
      return resumed;
    }
    if (resumed == null && Resuming.journal(given.options()).isPresent()) {
      throw new BadInput("that run is no bisection; to resume it, leave out bisect and the range");
    }
    History range =
        new Histories(study.directory())
            .range(typed.orElseThrow(BisectCommand::lacksRange), System.err::println);
    if (resumed != null && !resumed.ids().equals(range.ids())) {
      throw new BadInput(
          "that run bisects "
              + resumed.name()
              + "; give that range to resume it, or start a new run");
    }
    return range;
  }

  /** The command or the file may be the one that guards the project, so its gate is no mistake. */
  private static Options withoutGate(Options options) {
    if (options.has(ReportOptions.FAIL_IF_WORSE)) {
      System.err.println(
          "A bisection has no gate. It follows the primary metric, which --primary chooses.");
    }
    return options.where(option -> !needsGate(option));
  }

  private static boolean needsGate(Option<?> option) {
    return GateRequest.OPTIONS.contains(option) || option.equals(ExplainOptions.IF_TRIPPED);
  }

  private static boolean refuses(Option<?> option) {
    return option.equals(StudyOptions.GIT_REV)
        || option.equals(StudyOptions.SHARD)
        || StudyCommand.isOwn(option);
  }

  /** Whether an option of the measuring subcommand does anything in a bisection. */
  static boolean uses(Option<?> option) {
    return !refuses(option) && !needsGate(option) && !option.equals(StudyOptions.SHARD_BY);
  }

  private static void requireRaces(StudyPlan plan) {
    if (plan.rule().maxRounds() < Judge.FEWEST_ROUNDS) {
      throw new BadInput(
          "a race needs at least " + Judge.FEWEST_ROUNDS + " rounds to tell anything");
    }
    if (plan.study().cases().stream()
        .anyMatch(spec -> spec.baseline().options().orNull(TrialOptions.ORDER) == Order.BLOCKS)) {
      throw new BadInput(
          "bisect races commits in the same rounds, so it cannot use --order blocks");
    }
  }
}
