package dev.bakeoff.command;

import dev.bakeoff.engine.Grid;
import dev.bakeoff.model.BadInput;
import dev.bakeoff.model.Metric;
import dev.bakeoff.process.Accounts;
import dev.bakeoff.process.Folders;
import dev.bakeoff.process.Hooks;
import dev.bakeoff.process.OwnMetrics;
import dev.bakeoff.process.Rig;
import dev.bakeoff.process.Shell;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything about how one command is run, with its parameters filled in.
 *
 * @param shell as forced by the user: empty for none, or null if the case decides
 * @param output {@code null}, {@code pipe}, {@code inherit} or a file
 */
record Recipe(
    String name,
    String command,
    Path directory,
    Map<String, String> environment,
    @Nullable List<String> shell,
    Fixture fixture,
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

  /** What must be in place before a command runs, and how to take it away. */
  record Fixture(@Nullable String setup, @Nullable String cleanup) {
    boolean sameAs(Fixture other) {
      return Objects.equals(setup, other.setup) && Objects.equals(cleanup, other.cleanup);
    }
  }

  /** {@code pick} chooses this command's value of a flag that may be given once per command. */
  static Recipe of(
      CommandOptions options,
      Grid.Cell cell,
      Path directory,
      BiFunction<String, List<String>, Optional<String>> pick) {
    options.validate();
    BiFunction<String, List<String>, Optional<String>> own =
        (flag, values) -> pick.apply(flag, values).map(cell::fill);
    Map<String, String> environment = new LinkedHashMap<>();
    for (String assignment : options.environment) {
      String[] parts = cell.fill(assignment).split("=", 2);
      if (parts.length < 2 || parts[0].isEmpty()) {
        throw new BadInput("--env '" + assignment + "' must be NAME=VALUE");
      }
      environment.put(parts[0], parts[1]);
    }
    Recipe recipe =
        new Recipe(
            cell.entrant().name(),
            cell.entrant().subject(),
            directory,
            environment,
            options.forcedShell(),
            new Fixture(
                own.apply("--setup", options.setup).orElse(null),
                own.apply("--cleanup", options.cleanup).orElse(null)),
            own.apply("--prepare", options.prepare).orElse(null),
            own.apply("--conclude", options.conclude).orElse(null),
            own.apply("--check", options.check).orElse(null),
            options.input == null || options.input.equals("null")
                ? null
                : directory.resolve(cell.fill(options.input)),
            options.showOutput ? "inherit" : own.apply("--output", options.output).orElse("null"),
            options.acceptedCodes(),
            new OwnMetrics(options.extracts, options.metrics, BUILT_IN),
            options);
    recipe.validate();
    return recipe;
  }

  private void validate() {
    if (shell != null && shell.isEmpty()) {
      Shell.split(command);
    } else if (shell != null && Shell.find(shell.get(0), directory, environment).isEmpty()) {
      throw new BadInput("--shell: " + shell.get(0) + " is not found, or is not executable");
    }
    if (!hooksMayMakeFiles()) {
      if (input != null) {
        Folders.requireReadable("the --input file", input);
      }
      outputFile().ifPresent(file -> Folders.requireWritable("--output", file));
    }
    if (input != null
        && outputFile().filter(file -> file.normalize().equals(input.normalize())).isPresent()) {
      throw new BadInput("--output would overwrite the --input file " + input);
    }
  }

  private boolean hooksMayMakeFiles() {
    return fixture.setup != null || prepare != null;
  }

  boolean needsShell() {
    return shell == null && Shell.isNeeded(command, directory, environment, hooksMayMakeFiles());
  }

  Optional<Path> outputFile() {
    return List.of("null", "pipe", "inherit").contains(output)
        ? Optional.empty()
        : Optional.of(directory.resolve(output));
  }

  List<String> words(String line, boolean caseNeedsShell) {
    List<String> chosen =
        shell != null ? shell : caseNeedsShell ? Shell.DEFAULT : List.<String>of();
    return chosen.isEmpty() ? Shell.split(line) : Shell.through(chosen, line);
  }

  /** Hooks are untimed, so they always get a shell. */
  Hooks hooks(Rig rig) {
    return new Hooks(
        rig,
        shell == null || shell.isEmpty() ? Shell.DEFAULT : shell,
        directory,
        environment,
        options.showOutput);
  }
}
