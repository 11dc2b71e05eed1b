package dev.bakeoff.cli;

import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.process.Background;
import dev.bakeoff.process.Launchers;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.runner.Kinds;
import dev.bakeoff.runner.Origins;
import dev.bakeoff.runner.StudyReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The table of subcommands: one for each kind, and then the others. */
final class Subcommands {
  private final List<Subcommand> all = new ArrayList<>();

  Subcommands(StudyReader studies) {
    for (ContenderKind kind : Kinds.ALL) {
      all.add(new KindCommand(kind, studies));
    }
    all.add(new StudyCommand(studies));
    all.add(new BisectCommand());
    all.add(new ReportCommand());
    all.add(new RunsCommand());
    all.add(new PublishCommand());
    all.add(new WaitCommand());
    all.add(new InitCommand(studies));
    all.add(new CompletionCommand(all));
  }

  int dispatch(List<String> commandLine, Interruption interruption) {
    if (commandLine.isEmpty()) {
      System.err.print(overview());
      return ExitCode.BAD_INPUT;
    }
    if (List.of("help", "--help", "-h").contains(commandLine.get(0))) {
      System.out.print(
          commandLine.size() == 1
              ? overview()
              : help(Stream.concat(commandLine.stream().skip(1), Stream.of("--help")).toList()));
      return ExitCode.DONE;
    }
    if (commandLine.size() == 1
        && List.of("version", "--version", "-V").contains(commandLine.get(0))) {
      System.out.println("bakeoff " + Origins.bakeoffVersion());
      return ExitCode.DONE;
    }
    List<String> measuring = BisectCommand.measuringPart(commandLine);
    Subcommand subcommand = choose(measuring);
    if (subcommand instanceof KindCommand) {
      Background.THREADS.execute(Subcommands::prepareForMeasuring);
    }
    Optional<Arguments> arguments = parse(commandLine);
    if (arguments.isEmpty()) {
      System.out.print(help(commandLine));
      return ExitCode.DONE;
    }
    return BisectCommand.isAskedFor(arguments.get())
        ? BisectCommand.bisect(subcommand, arguments.get(), interruption)
        : subcommand.call(arguments.get(), interruption);
  }

  /** Loads what every run needs, on the core that parsing the flags leaves idle. */
  private static void prepareForMeasuring() {
    Launchers.prepare();
    JournalReader.prepare();
  }

  /** Empty if the command line asks for help. */
  Optional<Arguments> parse(List<String> commandLine) {
    List<String> measuring = BisectCommand.measuringPart(commandLine);
    Subcommand subcommand = choose(measuring);
    List<String> words = wordsOf(subcommand, measuring);
    ArgumentParser parser = new ArgumentParser(subcommand.options(words));
    if (words.size() < measuring.size()) {
      return parser.parse(commandLine, words);
    }
    StrayWords strays = new StrayWords(all.stream().map(Subcommand::name).toList());
    // A mistyped subcommand is the cause of any unknown flag after it, so it is told first.
    strays.refuse(words.stream().takeWhile(word -> !word.startsWith("-")).toList(), true);
    Optional<Arguments> parsed = parser.parse(commandLine, words);
    parsed.ifPresent(
        given -> strays.refuse(given.positionals(), StrayWords.maySupplyPrograms(given)));
    return parsed;
  }

  String overview() {
    return Help.overview(all);
  }

  /** A bisection shows its own usage, with the flags of the subcommand that it measures with. */
  String help(List<String> commandLine) {
    List<String> measuring = BisectCommand.measuringPart(commandLine);
    Subcommand subcommand = choose(measuring);
    OptionTable table = subcommand.options(wordsOf(subcommand, measuring));
    return Help.of(
        choose(commandLine),
        table,
        table.withFlags().stream()
            .filter(option -> measuring.equals(commandLine) || BisectCommand.uses(option))
            .toList());
  }

  /** The one that the first word names, or else the first of all. */
  private Subcommand choose(List<String> commandLine) {
    return all.stream()
        .filter(each -> each.name().equals(commandLine.get(0)))
        .findFirst()
        .orElse(all.get(0));
  }

  private static List<String> wordsOf(Subcommand subcommand, List<String> commandLine) {
    return commandLine.subList(
        subcommand.name().equals(commandLine.get(0)) ? 1 : 0, commandLine.size());
  }
}
