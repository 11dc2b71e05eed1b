package dev.bakeoff.kind.command;

import dev.bakeoff.io.FileChecks;
import dev.bakeoff.model.Metric;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.process.BashLine;
import dev.bakeoff.process.Shell;
import dev.bakeoff.process.linux.Accounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.trial.Hooks;
import dev.bakeoff.trial.OwnMetrics;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything about how one command is run, with its placeholders filled in.
 *
 * @param shell as forced by the user: empty for none, or null if the case decides
 * @param output {@code null}, {@code pipe}, {@code inherit} or a file
 */
record CommandSettings(
    String name,
    String command,
    Hooks hooks,
    @Nullable List<String> shell,
    @Nullable Path input,
    String output,
    OwnMetrics ownMetrics,
    Options options) {
  static final List<String> BUILT_IN =
      Stream.concat(Accounts.ALL.stream(), Stream.of(Accounts.TREE_PSS)).map(Metric::name).toList();

  /**
   * A study may have had a cpu_time of its own before Bakeoff did. Its own then takes the place.
   */
  static final List<String> RESERVED =
      BUILT_IN.stream().filter(name -> !name.equals(Metric.CPU_TIME.name())).toList();

  static CommandSettings of(ContenderSpec contender) {
    Options options = contender.options();
    String input = options.get(CommandOptions.INPUT);
    return new CommandSettings(
        contender.name(),
        contender.subject(),
        TrialOptions.hooks(contender),
        options.orNull(TrialOptions.SHELL),
        input.equals("null") ? null : contender.directory().resolve(input),
        options.get(TrialOptions.SHOW_OUTPUT) ? "inherit" : options.get(CommandOptions.OUTPUT),
        TrialOptions.ownMetrics(options, RESERVED),
        options);
  }

  /** Refuses what would make every run fail. */
  void check() {
    if (shell != null && shell.isEmpty()) {
      Shell.split(command);
    } else if (shell != null) {
      Shell.require("--shell", shell.get(0), directory(), environment());
    }
    if (!hooks.mayMakeFiles()) {
      if (input != null) {
        FileChecks.requireReadable("the --input file", input);
      }
      outputFile().ifPresent(file -> FileChecks.requireWritable("--output", file));
    }
    if (input != null
        && outputFile().filter(file -> file.normalize().equals(input.normalize())).isPresent()) {
      throw new BadInput("--output would overwrite the --input file " + input);
    }
  }

  Path directory() {
    return hooks.directory();
  }

  Map<String, String> environment() {
    return hooks.environment();
  }

  boolean accepts(int exitCode) {
    return exitCode == 0
        || options
            .find(TrialOptions.IGNORE_FAILURE)
            .filter(codes -> codes.isEmpty() || codes.contains(exitCode))
            .isPresent();
  }

  /** Whether the user named this exit code, rather than accepting every one. */
  boolean lists(int exitCode) {
    return options.find(TrialOptions.IGNORE_FAILURE).orElse(Set.of()).contains(exitCode);
  }

  boolean comparesOutput() {
    return options.has(CommandOptions.SAME_OUTPUT);
  }

  boolean needsShell() {
    return shell == null
        && Shell.isNeeded(command, directory(), environment(), hooks.mayMakeFiles());
  }

  Optional<Path> outputFile() {
    return List.of("null", "/dev/null", "pipe", "inherit").contains(output)
        ? Optional.empty()
        : Optional.of(directory().resolve(output));
  }

  List<String> words(String line, boolean caseNeedsShell) {
    List<String> chosen =
        shell != null ? shell : caseNeedsShell ? Shell.DEFAULT : List.<String>of();
    return chosen.isEmpty()
        ? Shell.split(line)
        : Shell.through(chosen, Shell.isBash(chosen) ? BashLine.discardingToZero(line) : line);
  }
}
