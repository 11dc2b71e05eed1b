package dev.bakeoff.cluster;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.toSet;

import dev.bakeoff.process.Git;
import dev.bakeoff.process.GitTree;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Chooses the files of a {@link Parcel}. What is named goes. A folder goes without what is hidden
 * in it, what git ignores, and links that lead out of the study's folder.
 */
final class ParcelContents {
  /** The search ends here, so that a vast folder is refused at once, and before it is read. */
  private static final long MOST_BYTES = 16 << 20;

  /** An archive spends this much on each entry, so empty files count too. */
  private static final int HEADER_BYTES = 512;

  private final Path studyFolder;
  private final List<Path> exports;
  private final SortedSet<Path> files = new TreeSet<>();
  private final SortedSet<Path> folders = new TreeSet<>();
  private final SortedSet<Path> links = new TreeSet<>();
  private final SortedSet<Path> leftOut = new TreeSet<>();
  private long bytes;

  /** {@code exports} are the files that this run will write, which no pod needs. */
  ParcelContents(Path studyFolder, Collection<Path> named, Collection<Path> exports) {
    this.studyFolder = studyFolder;
    this.exports = exports.stream().map(Folders::real).toList();
    for (Path path : named) {
      if (Files.isDirectory(path)) {
        addFolder(path, ignoredIn(path));
      } else {
        addFile(path);
      }
    }
    // What is named is sent as a copy, even if it is a link or lies behind one.
    Predicate<Path> leadsToNamed = path -> named.stream().anyMatch(each -> each.startsWith(path));
    links.removeIf(leadsToNamed);
    leftOut.removeIf(leadsToNamed);
  }

  private void addFile(Path file) {
    if (files.add(file)) {
      bytes += file.toFile().length();
    }
  }

  private void addFolder(Path folder, Predicate<Path> ignored) {
    folders.add(folder);
    for (String name : new TreeSet<>(Proc.list(folder.toString()))) {
      if (isTooLarge()) {
        return;
      }
      bytes += HEADER_BYTES;
      Path path = folder.resolve(name);
      if (name.startsWith(".") || ignored.test(path) || exports.contains(Folders.real(path))) {
        leftOut.add(path);
      } else if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
        addFolder(path, Files.exists(path.resolve(".git")) ? ignoredIn(path) : ignored);
      } else if (Files.isRegularFile(path, NOFOLLOW_LINKS)) {
        addFile(path);
      } else if (Files.isSymbolicLink(path) && leadsInside(path)) {
        links.add(path);
      } else {
        leftOut.add(path);
      }
    }
  }

  private boolean leadsInside(Path link) {
    return Files.exists(link) && Folders.real(link).startsWith(Folders.real(studyFolder));
  }

  /** If git ignores a whole folder that is asked for, such as a build's, all of that is meant. */
  private Predicate<Path> ignoredIn(Path folder) {
    Path real = Folders.real(folder);
    Path top = Git.topOf(real).orElse(null);
    try {
      Set<Path> kept =
          (top == null ? List.<Path>of() : new GitTree(top).filesIn(real))
              .stream()
                  .flatMap(file -> Stream.iterate(file, Objects::nonNull, Path::getParent))
                  .collect(toSet());
      return path -> !kept.isEmpty() && !kept.contains(real.resolve(folder.relativize(path)));
    } catch (IOException e) {
      throw new BadInput(
          "--kubernetes: git cannot tell what it ignores in "
              + folder
              + " ("
              + BadInput.explain(e)
              + "); name each file to send with --pod-file");
    }
  }

  /** If so, the search was given up, and the lists are not whole. */
  boolean isTooLarge() {
    return bytes > MOST_BYTES;
  }

  SortedSet<Path> files() {
    return files;
  }

  /** These go even if nothing in them does, since a command may write into one. */
  SortedSet<Path> folders() {
    return folders;
  }

  /** These go as links, so that one cannot bring along a file that was left out. */
  SortedSet<Path> links() {
    return links;
  }

  SortedSet<Path> leftOut() {
    return leftOut;
  }
}
