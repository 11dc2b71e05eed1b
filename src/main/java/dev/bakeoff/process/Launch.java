package dev.bakeoff.process;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A program to run.
 *
 * @param command the program, found on the PATH unless it has a slash, and its arguments
 * @param environment added to the user's
 * @param input a file, or null for nothing
 * @param treeMemory whether to sample the memory of the whole process tree
 * @param keepProcesses whether what it leaves running lives until {@link Launcher#endKept}
 */
public record Launch(
    List<String> command,
    Path directory,
    Map<String, String> environment,
    @Nullable Path input,
    Sink out,
    Sink err,
    @Nullable Duration timeout,
    boolean treeMemory,
    boolean keepProcesses) {
  /** A launch whose leftover processes are killed when it ends. */
  public Launch(
      List<String> command,
      Path directory,
      Map<String, String> environment,
      @Nullable Path input,
      Sink out,
      Sink err,
      @Nullable Duration timeout,
      boolean treeMemory) {
    this(command, directory, environment, input, out, err, timeout, treeMemory, false);
  }

  public static Launch of(
      List<String> command, Path directory, Map<String, String> environment, Sink out, Sink err) {
    return new Launch(command, directory, environment, null, out, err, null, false);
  }

  public Path inputOrNothing() {
    return input != null ? input : ((Sink.ToFile) Sink.NOWHERE).file();
  }

  /** The command with its program's full path, so that the search is not timed. */
  public List<String> resolved() throws IOException {
    String program = command.get(0);
    List<String> resolved = new ArrayList<>(command);
    resolved.set(
        0,
        Shell.find(program, directory, environment)
            .orElseThrow(() -> new IOException(program + " is not found, or is not executable"))
            .toString());
    return resolved;
  }
}
