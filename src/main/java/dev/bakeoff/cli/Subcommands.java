package dev.bakeoff.cli;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.process.Launchers;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.runner.Kinds;
import dev.bakeoff.runner.Origins;
import dev.bakeoff.runner.StudyReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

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
    if (commandLine.isEmpty()
        || commandLine.equals(List.of("--help"))
        || commandLine.equals(List.of("-h"))) {
      (commandLine.isEmpty() ? System.err : System.out).print(overview());
      return commandLine.isEmpty() ? ExitCode.BAD_INPUT : ExitCode.DONE;
    }
    if (commandLine.equals(List.of("--version")) || commandLine.equals(List.of("-V"))) {
      System.out.println("bakeoff " + Origins.bakeoffVersion());
      return ExitCode.DONE;
    }
    List<String> measuring = BisectCommand.measuringPart(commandLine);
    Subcommand subcommand = choose(measuring);
    if (subcommand instanceof KindCommand) {
      // The other core would be idle while the flags are parsed.
      Launchers.loadAhead();
    }
    Optional<Arguments> arguments = parse(commandLine);
    if (arguments.isEmpty()) {
      System.out.print(parser(subcommand, wordsOf(subcommand, measuring)).help());
      return ExitCode.DONE;
    }
    return BisectCommand.isAskedFor(arguments.get())
        ? BisectCommand.bisect(subcommand, arguments.get(), interruption)
        : subcommand.call(arguments.get(), interruption);
  }

  /** Empty if the command line asks for help. */
  Optional<Arguments> parse(List<String> commandLine) {
    List<String> measuring = BisectCommand.measuringPart(commandLine);
    Subcommand subcommand = choose(measuring);
    List<String> words = wordsOf(subcommand, measuring);
    return parser(subcommand, words).parse(commandLine, words);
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

  private static ArgumentParser parser(Subcommand subcommand, List<String> words) {
    return new ArgumentParser(subcommand.name(), subcommand.usage(), subcommand.options(words));
  }

  private String overview() {
    return "Bakeoff tells which of several alternatives to use, and how far to trust that.\n\n"
        + "Usage: bakeoff [COMMAND] [OPTIONS] ...\n\n"
        + all.stream()
            .map(
                each -> String.format(Locale.ROOT, "  %-11s %s\n", each.name(), each.usage().job()))
            .collect(joining())
        + "\nExample:\n  bakeoff 'gzip -1 -c README.md' 'gzip -9 -c README.md'\n\n"
        + "For a command's flags: bakeoff "
        + all.get(0).name()
        + " --help\n";
  }
}
