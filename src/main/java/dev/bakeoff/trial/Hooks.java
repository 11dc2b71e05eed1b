package dev.bakeoff.trial;

import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.Launch;
import dev.bakeoff.process.OwnFault;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Shell;
import dev.bakeoff.process.Sink;
import dev.bakeoff.process.Tail;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs untimed commands around trials.
 *
 * @param shown whether their output goes to the user's terminal
 */
public record Hooks(
    RunContext context,
    List<String> shell,
    Path directory,
    Map<String, String> environment,
    boolean shown) {
  /** In the default shell, with nothing shown. */
  public static Hooks in(Path directory, RunContext context) {
    return new Hooks(context, Shell.DEFAULT, directory, Map.of(), false);
  }

  /** Runs a trial between its hooks. The second runs even after Ctrl-C, to undo the first. */
  public Outcome around(
      @Nullable String prepare,
      @Nullable String conclude,
      Map<String, String> variables,
      @Nullable Path concludeOutput,
      Supplier<Outcome> trial) {
    Optional<String> failure = run("--prepare", prepare, variables);
    if (failure.isPresent()) {
      return Outcome.failed(failure.get());
    }
    Outcome outcome;
    try {
      outcome = trial.get();
    } finally {
      failure = run("--conclude", conclude, variables, concludeOutput);
    }
    return outcome.ok() && failure.isPresent()
        ? outcome.rejected(Status.FAILED, failure.get())
        : outcome;
  }

  /** Runs a hook if there is one, and returns the reason if it failed. */
  public Optional<String> run(
      String flag, @Nullable String command, Map<String, String> variables) {
    return run(flag, command, variables, null);
  }

  private Optional<String> run(
      String flag, @Nullable String command, Map<String, String> variables, @Nullable Path output) {
    if (command == null) {
      return Optional.empty();
    }
    Map<String, String> all = new LinkedHashMap<>(environment);
    all.putAll(variables);
    // A file, not a pipe: a server that the hook leaves running must be able to go on writing.
    Path errors = context.scratch("hook-errors");
    Sink out =
        output != null ? new Sink.ToFile(output) : shown ? context.shownOutput() : Sink.NOWHERE;
    try {
      Exit exit =
          context
              .launcher()
              .run(
                  Launch.of(
                      Shell.through(shell, command),
                      directory,
                      all,
                      out,
                      shown ? new Sink.Inherited(2) : new Sink.ToFile(errors)));
      if (output != null && !shown) {
        append(errors, output);
      }
      return exit.succeeded()
          ? Optional.empty()
          : Optional.of(Tail.of(errors).after(flag + " failed: " + exit.describe()));
    } catch (IOException e) {
      return Optional.of(flag + " could not start: " + BadInput.explain(e));
    } finally {
      Folders.delete(errors);
    }
  }

  private static void append(Path errors, Path output) {
    try (OutputStream both = Files.newOutputStream(output, StandardOpenOption.APPEND)) {
      Files.copy(errors, both);
    } catch (IOException e) {
      throw OwnFault.cannot("keep a hook's output in " + output, e);
    }
  }
}
