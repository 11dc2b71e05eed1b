package dev.bakeoff.command;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.FileChecks;
import dev.bakeoff.model.Metric;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Shell;
import dev.bakeoff.process.linux.Accounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.trial.Hooks;
import dev.bakeoff.trial.OwnMetrics;
import dev.bakeoff.trial.Stage;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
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
    Path directory,
    Map<String, String> environment,
    @Nullable List<String> shell,
    @Nullable String setup,
    @Nullable String cleanup,
    @Nullable String prepare,
    @Nullable String conclude,
    @Nullable String check,
    @Nullable Path input,
    String output,
    IntPredicate acceptedCodes,
    OwnMetrics ownMetrics,
    CommandOptions options) {
  static final List<String> BUILT_IN =
      Stream.concat(Accounts.ALL.stream(), Stream.of(Accounts.TREE_PSS)).map(Metric::name).toList();

  /** The flags that may be given once for each command; an entry has its own value of them. */
  static final List<String> PER_COMMAND =
      List.of("--setup", "--cleanup", "--prepare", "--conclude", "--check", "--output");

  static CommandSettings of(ContenderSpec entry, CommandOptions options) {
    options.validate();
    Map<String, String> environment = new LinkedHashMap<>();
    for (String assignment : entry.flags().get("--env")) {
      String[] parts = assignment.split("=", 2);
      if (parts.length < 2 || parts[0].isEmpty()) {
        throw new BadInput("--env '" + assignment + "' must be NAME=VALUE");
      }
      environment.put(parts[0], parts[1]);
    }
    CommandSettings settings =
        new CommandSettings(
            entry.header().name(),
            entry.header().subject(),
            entry.directory(),
            environment,
            options.forcedShell(),
            entry.hook("--setup"),
            entry.hook("--cleanup"),
            entry.hook("--prepare"),
            entry.hook("--conclude"),
            entry.hook("--check"),
            entry.flags().get("--input").stream()
                .filter(input -> !input.equals("null"))
                .map(entry.directory()::resolve)
                .findFirst()
                .orElse(null),
            options.showOutput ? "inherit" : requireNonNullElse(entry.hook("--output"), "null"),
            options.acceptedCodes(),
            new OwnMetrics(options.extracts, options.metrics, BUILT_IN),
            options);
    settings.validate();
    return settings;
  }

  private void validate() {
    if (shell != null && shell.isEmpty()) {
      Shell.split(command);
    } else if (shell != null) {
      Shell.require("--shell", shell.get(0), directory, environment);
    }
    if (!hooksMayMakeFiles()) {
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

  boolean hooksMayMakeFiles() {
    return setup != null || prepare != null;
  }

  boolean needsShell() {
    return shell == null && Shell.isNeeded(command, directory, environment, hooksMayMakeFiles());
  }

  Optional<Path> outputFile() {
    return List.of("null", "pipe", "inherit").contains(output)
        ? Optional.empty()
        : Optional.of(directory.resolve(output));
  }

  /** The size of the largest file among the arguments and {@code --input}; 0 if there is none. */
  long largestInputBytes() {
    long largest = input == null ? 0 : input.toFile().length();
    File folder = directory.toAbsolutePath().toFile();
    for (String word : Shell.arguments(command)) {
      // The name may follow an option or a redirection, as in if=FILE and <FILE.
      String name = word.substring(Math.max(word.indexOf('='), word.indexOf('<')) + 1);
      File file = new File(name).isAbsolute() ? new File(name) : new File(folder, name);
      largest = Math.max(largest, file.isFile() ? file.length() : 0);
    }
    return largest;
  }

  List<String> words(String line, boolean caseNeedsShell) {
    List<String> chosen =
        shell != null ? shell : caseNeedsShell ? Shell.DEFAULT : List.<String>of();
    return chosen.isEmpty() ? Shell.split(line) : Shell.through(chosen, line);
  }

  /** Hooks are untimed, so they always get a shell. */
  Hooks hooks(RunContext context) {
    return new Hooks(
        context,
        (shell == null || shell.isEmpty()) ? Shell.DEFAULT : shell,
        directory,
        environment,
        options.showOutput);
  }

  Stage.Fixture fixture(RunContext context) {
    return new Stage.Fixture(setup, cleanup, hooks(context));
  }
}
