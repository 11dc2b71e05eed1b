package dev.bakeoff.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.process.Exit;
import dev.bakeoff.process.Launch;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Shell;
import dev.bakeoff.process.Sink;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One contender's suite: where it is, and what the user asked of its harness.
 *
 * @param targets the packages, files or programs that hold the benchmarks
 * @param words those after {@code --}, which go to the harness
 * @param programs the interpreters that the user chose, by the option's name, such as "python"
 * @param timeout for anything that runs a benchmark; null for no limit
 */
public record Project(
    List<String> targets,
    List<String> words,
    List<String> buildFlags,
    Map<String, String> programs,
    Path directory,
    Map<String, String> environment,
    @Nullable Duration timeout,
    RunContext context) {

  /** This project with a longer timeout, if it has one. */
  Project withMoreTime(Duration more) {
    Duration limit = timeout == null ? null : timeout.plus(more);
    return new Project(
        targets, words, buildFlags, programs, directory, environment, limit, context);
  }

  /** Refuses the study if a program is missing. The advice says what to install. */
  public void require(String program, String advice) {
    if (Shell.find(program, directory, environment).isEmpty()) {
      throw new BadInput(program + " is not found; " + advice);
    }
  }

  /** Runs a build tool in the project's folder, for as long as it takes. */
  public Ran build(List<String> command, Map<String, String> variables) {
    return launch(command, directory, variables, null);
  }

  /** Runs some of the suite's own code outside any trial, as to list it. */
  public Ran run(List<String> command, Path folder, Map<String, String> variables) {
    return launch(command, folder, variables, timeout);
  }

  Ran launch(
      List<String> command, Path folder, Map<String, String> variables, @Nullable Duration limit) {
    return launch(command, folder, variables, limit, context.launcher()::measure);
  }

  /** Runs a program to its end. */
  interface Runner {
    Exit run(Launch launch) throws IOException;
  }

  /** The output goes to files, so that Bakeoff sleeps while the program runs. */
  Ran launch(
      List<String> command,
      Path folder,
      Map<String, String> variables,
      @Nullable Duration limit,
      Runner runner) {
    Map<String, String> all = new HashMap<>(environment);
    all.putAll(variables);
    Path output = context.scratch("output");
    Path errors = context.scratch("errors");
    Launch launch =
        new Launch(
            command,
            folder,
            all,
            null,
            new Sink.ToFile(output),
            new Sink.ToFile(errors),
            limit,
            false);
    try {
      Exit exit = runner.run(launch);
      return new Ran(exit, textOf(output), textOf(errors));
    } catch (IOException e) {
      return new Ran(new Exit(127, 0, false, Map.of()), "", BadInput.explain(e));
    } finally {
      Folders.delete(output);
      Folders.delete(errors);
    }
  }

  private static String textOf(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  /** The interpreter that an option such as {@code --python} names. */
  public Optional<String> program(String option) {
    return Optional.ofNullable(programs.get(option));
  }
}
