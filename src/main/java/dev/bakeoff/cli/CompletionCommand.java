package dev.bakeoff.cli;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.harness.Harnesses;
import dev.bakeoff.io.Resources;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** {@code bakeoff completion}. */
final class CompletionCommand implements Subcommand {
  /** The shells that there are scripts for. */
  private enum Dialect {
    BASH,
    ZSH
  }

  private final List<Subcommand> subcommands;

  /** The first of the subcommands is the default. */
  CompletionCommand(List<Subcommand> subcommands) {
    this.subcommands = subcommands;
  }

  @Override
  public String name() {
    return "completion";
  }

  @Override
  public Usage usage() {
    return new Usage(
        "Print the shell completion script",
        "Print the shell completion script.",
        "source <(bakeoff completion)",
        "[SHELL]",
        "bash (default) or zsh.");
  }

  @Override
  public OptionTable options(List<String> words) {
    return new OptionTable();
  }

  @Override
  public int call(Arguments arguments, Interruption interruption) {
    arguments.requireAtMost(1);
    Dialect dialect =
        Words.parse(Dialect.class, arguments.positionals().stream().findFirst().orElse("bash"));
    String cases =
        subcommands.stream().map(each -> branch(each.name(), each) + "\n").collect(joining())
            + branch("*", subcommands.get(0));
    System.out.print(
        Resources.text(CompletionCommand.class, "completion." + Words.of(dialect))
            .replace("@CASES@", cases)
            .replace("@HARNESSES@", String.join(" ", Harnesses.names()))
            .replace(
                "@COMMANDS@", subcommands.stream().map(Subcommand::name).collect(joining(" "))));
    return ExitCode.DONE;
  }

  /** One branch of the script's case statement, which sets a subcommand's flags. */
  private static String branch(String pattern, Subcommand subcommand) {
    OptionTable table = subcommand.options(List.of());
    Stream<String> flags =
        Stream.concat(
            table.withFlags().stream()
                .flatMap(option -> table.flags(option).stream())
                .filter(flag -> flag.startsWith("--")),
            table.shorthands().stream().map(OptionTable.Shorthand::flag));
    return "    "
        + pattern
        + ") flags='"
        + Stream.concat(flags, Stream.of("--help")).sorted().collect(joining(" "))
        + "' ;;";
  }
}
