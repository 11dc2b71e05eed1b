package dev.bakeoff.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The user's git, run in one folder. */
public record Git(Path directory, Map<String, String> environment) {
  /** A git command failed. The message is the last error that git printed. */
  public static final class Failure extends IOException {
    private static final long serialVersionUID = 1L;

    Failure(String message) {
      super(message);
    }
  }

  public static Git in(Path directory) {
    return new Git(directory, Map.of());
  }

  /** The top of the repository that a folder is in. It does not start git, which takes time. */
  public static Optional<Path> topOf(Path directory) {
    return Stream.iterate(directory.toAbsolutePath(), Objects::nonNull, Path::getParent)
        .filter(folder -> Files.exists(folder.resolve(".git")))
        .findFirst();
  }

  /** Git LFS then leaves its pointers, and asks no server for the files. */
  public static Git withoutLfs(Path directory) {
    return new Git(directory, Map.of("GIT_LFS_SKIP_SMUDGE", "1"));
  }

  /** Runs git and returns its output, without the last line break. */
  public String run(String... arguments) throws IOException {
    return feed("", arguments);
  }

  /** Like {@link #run}, for a command that reads all its input before it writes. */
  public String feed(String input, String... arguments) throws IOException {
    String output = Captured.run(command(arguments), input).orElse(Failure::new);
    return output.endsWith("\n") ? output.substring(0, output.length() - 1) : output;
  }

  public ProcessBuilder command(String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
            .directory(directory.toAbsolutePath().toFile());
    // A git hook sets these, and they would aim every command at the user's checkout.
    builder.environment().keySet().removeAll(Set.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
    builder.environment().putAll(environment);
    return builder;
  }

  /** Runs a command that was given {@code -z}, and returns its entries. */
  public List<String> list(String... arguments) throws IOException {
    return Stream.of(run(arguments).split("\0", -1)).filter(each -> !each.isEmpty()).toList();
  }

  /**
   * The {@code .git} folder that holds the objects, which all of a repository's worktrees share.
   */
  public Path commonFolder() throws IOException {
    return directory.toAbsolutePath().resolve(run("rev-parse", "--git-common-dir"));
  }

  /** The commit that a name stands for, if there is one. */
  public Optional<String> commit(String name) throws IOException {
    try {
      return Optional.of(
          run("rev-parse", "--verify", "--quiet", "--end-of-options", name + "^{commit}"));
    } catch (Failure e) {
      return Optional.empty();
    }
  }
}
