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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One contender's untimed commands, and how to run them.
 *
 * @param shown whether their output goes to the user's terminal
 */
public record Hooks(
    Map<Hook, String> commands,
    List<String> shell,
    Path directory,
    Map<String, String> environment,
    boolean shown) {
  public boolean has(Hook hook) {
    return commands.containsKey(hook);
  }

  /** These hooks alone. Contenders for which the results are equal can share their work. */
  Hooks only(Hook... wanted) {
    Map<Hook, String> kept = new HashMap<>(commands);
    kept.keySet().retainAll(List.of(wanted));
    // A hook sees --env, so the same text with other variables is another hook.
    return kept.isEmpty()
        ? new Hooks(Map.of(), List.of(), directory, Map.of(), false)
        : new Hooks(kept, shell, directory, environment, shown);
  }

  /** Whether a file that is missing now may be there by the time of a trial. */
  public boolean mayMakeFiles() {
    return has(Hook.SETUP) || has(Hook.RELINK) || has(Hook.PREPARE);
  }

  /**
   * Runs a trial between its prepare and conclude hooks. The second runs even after Ctrl-C, to undo
   * the first.
   *
   * @param concludeOutput where to keep what the conclude hook prints, if anywhere
   */
  public Outcome around(
      RunContext context,
      Map<String, String> variables,
      @Nullable Path concludeOutput,
      Supplier<Outcome> trial) {
    Optional<String> failure = run(Hook.PREPARE, context, variables);
    if (failure.isPresent()) {
      return Outcome.failed(failure.get());
    }
    Outcome outcome;
    try {
      outcome = trial.get();
    } finally {
      failure = run(Hook.CONCLUDE, context, variables, concludeOutput);
    }
    return outcome.ok() && failure.isPresent()
        ? outcome.rejected(Status.FAILED, failure.get())
        : outcome;
  }

  /** Runs a hook if there is one, and returns the reason if it failed. */
  public Optional<String> run(Hook hook, RunContext context, Map<String, String> variables) {
    return run(hook, context, variables, null);
  }

  private Optional<String> run(
      Hook hook, RunContext context, Map<String, String> variables, @Nullable Path output) {
    String command = commands.get(hook);
    if (command == null) {
      return Optional.empty();
    }
    Map<String, String> all = new LinkedHashMap<>(environment);
    all.putAll(variables);
    // Errors go to a file, so that a server that the hook starts can write after Bakeoff has ended.
    Path errors = context.scratch("hook-errors");
    Sink out =
        output != null
            ? new Sink.ToFile(output)
            : shown ? context.shownOutput().sink() : Sink.NOWHERE;
    Sink err = shown ? context.shownErrors().sink() : new Sink.ToFile(errors);
    try {
      Exit exit =
          context
              .launcher()
              .run(Launch.of(Shell.through(shell, command), directory, all, out, err));
      if (output != null && !shown) {
        append(errors, output);
      }
      return exit.succeeded()
          ? Optional.empty()
          : Optional.of(Tail.of(errors).after(hook.flag() + " failed: " + exit.describe()));
    } catch (IOException e) {
      return Optional.of(hook.flag() + " could not start: " + BadInput.explain(e));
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
