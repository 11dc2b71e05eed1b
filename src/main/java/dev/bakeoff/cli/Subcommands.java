package dev.bakeoff.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.plan.Flags;
import dev.bakeoff.process.signals.Interruption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The table of subcommands. Only the one that runs is loaded, which keeps start-up short. */
final class Subcommands {
  private static final String DEFAULT = "run";

  private record Entry(String name, String job, Supplier<Subcommand> create) {}

  // Lambdas, since a constructor reference would load its class here.
  private static final List<Entry> ALL =
      List.of(
          new Entry(
              "run", "Compare commands; the word run may be left out", () -> new RunCommand()),
          new Entry("formats", "Compare data formats on your files", () -> new FormatsCommand()),
          new Entry("load", "Compare servers under load", () -> new LoadCommand()),
          new Entry(
              "study",
              "Any of the three from a file, with the servers they need",
              () -> new StudyCommand()),
          new Entry("report", "Analyse saved or imported results", () -> new ReportCommand()),
          new Entry("publish", "Add results to a static history site", () -> new PublishCommand()),
          new Entry("wait", "Wait until services are ready", () -> new WaitCommand()),
          new Entry("init", "Print a starter study", () -> new InitCommand()),
          new Entry(
              "completion", "Print the shell completion script", () -> new CompletionCommand()));

  /** A subcommand with its fields filled in. */
  record Parsed(Subcommand subcommand, Invocation invocation) {}

  private Subcommands() {}

  static int dispatch(List<String> words, Interruption interruption) {
    if (words.isEmpty() || words.equals(List.of("--help")) || words.equals(List.of("-h"))) {
      (words.isEmpty() ? System.err : System.out).print(overview());
      return words.isEmpty() ? ExitCode.BAD_INPUT : ExitCode.DONE;
    }
    if (words.equals(List.of("--version")) || words.equals(List.of("-V"))) {
      System.out.println("bakeoff " + version());
      return ExitCode.DONE;
    }
    Parsed call = parse(words, interruption);
    ParseResult parsed = call.invocation.parsed();
    if (parsed.isUsageHelpRequested()) {
      parsed.commandSpec().commandLine().usage(System.out, CommandLine.Help.Ansi.OFF);
      return ExitCode.DONE;
    }
    return call.subcommand.call(call.invocation);
  }

  static Parsed parse(List<String> words, Interruption interruption) {
    Optional<Entry> named =
        ALL.stream().filter(entry -> entry.name.equals(words.get(0))).findFirst();
    Entry entry = named.orElse(ALL.get(0));
    Subcommand subcommand = entry.create.get();
    List<String> rest = words.subList(named.isPresent() ? 1 : 0, words.size());
    return new Parsed(
        subcommand,
        new Invocation(
            words, Flags.parse(parser(entry.name, subcommand, rest), rest), interruption));
  }

  private static CommandLine parser(String name, Subcommand subcommand, List<String> words) {
    CommandLine parser = Flags.parser(subcommand).setCommandName("bakeoff " + name);
    CommandSpec spec = parser.getCommandSpec();
    subcommand.customise(spec, words);
    spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.").build());
    spec.usageMessage()
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .longOptionsMaxWidth(24)
        .footerHeading("%nExample:%n");
    return parser;
  }

  /** Every subcommand's flags, by its name. */
  static Map<String, CommandSpec> specs() {
    Map<String, CommandSpec> specs = new LinkedHashMap<>();
    ALL.forEach(
        entry ->
            specs.put(
                entry.name, parser(entry.name, entry.create.get(), List.of()).getCommandSpec()));
    return specs;
  }

  static String version() {
    return requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unreleased");
  }

  private static String overview() {
    return "Bakeoff tells which of several alternatives to use, and how far to trust that.\n\n"
        + "Usage: bakeoff [COMMAND] [OPTIONS] ...\n\n"
        + ALL.stream()
            .map(entry -> String.format(Locale.ROOT, "  %-11s %s\n", entry.name, entry.job))
            .collect(joining())
        + "\n"
        + "Example:\n"
        + "  bakeoff 'gzip -1 -c README.md' 'gzip -9 -c README.md'\n\n"
        + "For a command's flags: bakeoff "
        + DEFAULT
        + " --help\n";
  }
}
