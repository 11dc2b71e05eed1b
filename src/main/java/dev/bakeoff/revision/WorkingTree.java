package dev.bakeoff.revision;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.process.GitTree;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * Copies the user's files, as they are now, into a checkout. Each copy returns a line for each
 * file, which tells its content.
 *
 * @param git the user's working tree
 * @param leftOut Bakeoff's own journal, logs and exports, which are no part of the tree
 */
record WorkingTree(GitTree git, List<Path> leftOut) {
  Path top() {
    return git.top();
  }

  boolean leavesOut(Path path) {
    return leftOut.stream().anyMatch(path::startsWith);
  }

  WorkingTree without(Collection<Path> more) {
    return new WorkingTree(git, Stream.concat(leftOut.stream(), more.stream()).toList());
  }

  /** All that git tracks or could track, in submodules too. */
  String copyAll(Path clone) throws IOException {
    return copy(filesIn(top()), clone);
  }

  /**
   * Puts a file or a folder in the place of the revision's own. In a folder, what git ignores stays
   * behind, since it may have been built from today's code, unless that is all there is.
   */
  String overlay(Path given, Path directory, Path clone) throws IOException {
    Path named = directory.toRealPath().resolve(given).normalize();
    if (!Files.exists(named)) {
      throw new BadInput(
          "--overlay: there is no "
              + given
              + " in "
              + directory.toRealPath()
              + ", where the study runs");
    }
    Path source =
        Files.isDirectory(named)
            ? named.toRealPath()
            : requireNonNull(named.getParent()).toRealPath().resolve(named.getFileName());
    if (!source.startsWith(top())
        || source.equals(top())
        || source.startsWith(top().resolve(".git"))) {
      throw new BadInput(
          "--overlay: " + given + " must be a part of the repository, and not the whole of it");
    }
    List<Path> files = Files.isDirectory(source) ? filesIn(source) : List.of(source);
    if (files.isEmpty()) {
      try (Stream<Path> all = Files.walk(source)) {
        files = all.filter(file -> !Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)).toList();
      }
    }
    Path target = clone.resolve(top().relativize(source));
    makeFolder(requireNonNull(target.getParent()), clone);
    Folders.delete(target);
    return copy(files, clone);
  }

  /**
   * A revision may have a link or a file where the folder is to be, and nothing may be written
   * through it.
   */
  static void makeFolder(Path folder, Path clone) throws IOException {
    if (!folder.equals(clone)) {
      makeFolder(requireNonNull(folder.getParent()), clone);
      if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
        Files.deleteIfExists(folder);
        Files.createDirectory(folder);
      }
    }
  }

  private List<Path> filesIn(Path folder) throws IOException {
    return git.filesIn(folder).stream().filter(file -> !leavesOut(file)).toList();
  }

  private String copy(List<Path> files, Path clone) throws IOException {
    StringBuilder lines = new StringBuilder();
    for (Path file : files) {
      Path copy = clone.resolve(top().relativize(file));
      makeFolder(requireNonNull(copy.getParent()), clone);
      Files.copy(
          file,
          copy,
          LinkOption.NOFOLLOW_LINKS,
          StandardCopyOption.COPY_ATTRIBUTES,
          StandardCopyOption.REPLACE_EXISTING);
      lines.append('\n').append(top().relativize(file)).append(' ').append(describe(copy));
    }
    return lines.toString();
  }

  private static String describe(Path file) throws IOException {
    if (Files.isSymbolicLink(file)) {
      return Files.readSymbolicLink(file).toString();
    }
    return Files.isRegularFile(file) ? Files.isExecutable(file) + " " + Hashes.sha256(file) : "";
  }
}
