package dev.bakeoff.revision;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.bakeoff.process.Jvm;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.linux.FileWatch;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.text.BadInput;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells which files in the user's own tree are opened. The kernel does not say by whom, and the
 * user may be at work there, so one opening is only a suspicion.
 */
final class TreeWatch implements AutoCloseable {
  /** A file as it was when it was opened. */
  private record Use(Path file, long modified) {}

  private final Repository repository;
  private final FileWatch watch = new FileWatch();
  private final Set<Use> suspected = new HashSet<>();

  TreeWatch(Repository repository) {
    this.repository = repository;
  }

  /**
   * Starts to watch. It is called again for the folders that a leak makes, such as Python's
   * __pycache__.
   */
  void watchFolders() {
    // Bakeoff's own workers read these, wherever it is installed.
    List<Path> bakeoff =
        Stream.concat(
                Stream.of(Jvm.classPath().split(File.pathSeparator))
                    .map(jar -> Path.of(jar).resolveSibling("")),
                Stream.of(Path.of(System.getProperty("java.home"))))
            .map(Folders::real)
            .toList();
    Deque<Path> folders = new ArrayDeque<>(List.of(repository.tree().top()));
    while (watch.isComplete() && !folders.isEmpty()) {
      Path folder = folders.pop();
      watch.opensIn(folder);
      for (String name : Proc.list(folder.toString())) {
        Path path = folder.resolve(name);
        if (Files.isDirectory(path, NOFOLLOW_LINKS)
            && !name.equals(".git")
            && !bakeoff.contains(path)
            && !repository.loans().isLent(path)
            && !repository.tree().leavesOut(path)) {
          folders.add(path);
        }
      }
    }
  }

  /** By their names from the top, the files that were opened since the last call. */
  List<Path> opened() {
    WorkingTree tree = repository.tree();
    return watch.drain().stream()
        .filter(file -> !tree.leavesOut(file) && Files.isRegularFile(file))
        .map(tree.top()::relativize)
        .toList();
  }

  /** Refuses the study if this file was under suspicion before, and nobody has edited it since. */
  void suspect(Path name) {
    Path file = repository.tree().top().resolve(name);
    if (!suspected.add(new Use(file, file.toFile().lastModified()))) {
      throw refusal(name);
    }
  }

  void forgetSuspicions() {
    suspected.clear();
  }

  BadInput refusal(Path name) {
    return BadInput.fatal(
        "--git-rev: the revisions use "
            + repository.tree().top().resolve(name)
            + " in your working tree, and not their own. Something that Bakeoff cannot redirect,"
            + " such as a link or a script, names that path. Make it relative; if the file is the"
            + " same for all revisions, also give it to them with --overlay");
  }

  boolean isComplete() {
    return watch.isComplete();
  }

  @Override
  public void close() {
    watch.close();
  }
}
