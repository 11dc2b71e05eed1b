package dev.bakeoff.revision;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.util.Objects.requireNonNull;

import dev.bakeoff.io.CodeFile;
import dev.bakeoff.process.scratch.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What git does not track, but every revision needs: installed dependencies, and data that the
 * study names. Each checkout gets a copy, since a setup may write there. Anything else that git
 * ignores may have been built from today's code, and stays behind.
 */
final class Loans {
  private static final Pattern DEPENDENCY =
      Pattern.compile(
          "node_modules|bower_components|vendor|deps|third_party|\\.yarn|\\.pnp\\..*|\\.bundle"
              + "|.*\\.egg-info|_version\\.py|\\.python-version|\\.tool-versions"
              + "|.*\\.lock|.*-lock\\.(json|yaml)");

  /** The files in which installers write paths are scripts and lists, and all of them small. */
  private static final int LARGEST_REWRITTEN = 256 << 10;

  private final Path tree;
  private final List<Path> untracked;
  private final Set<Path> dependencies = new TreeSet<>();
  private final Set<Path> data = new TreeSet<>();

  /**
   * {@code named} are the paths into the tree that the study or the environment spells out, and
   * {@code relative} those that it names from its folder.
   */
  Loans(WorkingTree working, List<Path> named, List<Path> relative) throws IOException {
    tree = working.top();
    untracked = working.git().others().stream().filter(path -> !working.leavesOut(path)).toList();
    untracked.stream().filter(Loans::isDependency).forEach(dependencies::add);
    for (Path path : Stream.concat(named.stream(), relative.stream()).toList()) {
      if (isUntracked(path) && Files.exists(path) && !working.leavesOut(path) && !isLent(path)) {
        Path holder = path;
        while (isUntracked(holder) && !isDependency(holder)) {
          holder = requireNonNull(holder.getParent());
        }
        if (isUntracked(holder)) {
          dependencies.add(holder);
        } else if (named.contains(path) && isData(path)) {
          data.add(path);
        }
      }
    }
  }

  private static boolean isDependency(Path path) {
    return DEPENDENCY.matcher(String.valueOf(path.getFileName())).matches() || isEnvironment(path);
  }

  /** Whether a folder is a virtual environment of Python's, or one of conda's. */
  static boolean isEnvironment(Path folder) {
    return Files.exists(folder.resolve("pyvenv.cfg")) || Files.exists(folder.resolve("conda-meta"));
  }

  private static boolean isData(Path path) throws IOException {
    try (Stream<Path> files = Files.walk(Folders.real(path))) {
      return files.noneMatch(CodeFile::isCode);
    }
  }

  boolean isUntracked(Path path) {
    return untracked.stream().anyMatch(path::startsWith);
  }

  boolean isLent(Path path) {
    return Stream.concat(dependencies.stream(), data.stream()).anyMatch(path::startsWith);
  }

  Set<Path> dependencies() {
    return dependencies;
  }

  /** The files and folders of the user's that no checkout has. */
  List<Path> leftBehind() {
    return untracked.stream().filter(path -> !isLent(path)).toList();
  }

  /** Copies each loan, unless the revision has something of its own in that place. */
  void lendTo(Path checkout, Redirection redirection) throws IOException {
    for (Path source : Stream.concat(dependencies.stream(), data.stream()).toList()) {
      Path copy = checkout.resolve(tree.relativize(source));
      if (!Files.exists(copy, NOFOLLOW_LINKS)) {
        WorkingTree.makeFolder(requireNonNull(copy.getParent()), checkout);
        copy(source, copy, redirection, data.contains(source));
      }
    }
  }

  static void copy(Path source, Path target, Redirection redirection, boolean isData)
      throws IOException {
    Path real = source.toRealPath();
    try (Stream<Path> files = Files.walk(real)) {
      for (Path file : (Iterable<Path>) files::iterator) {
        Path copy = target.resolve(real.relativize(file));
        if (Files.isDirectory(file, NOFOLLOW_LINKS)) {
          Files.createDirectories(copy);
        } else if (Files.isSymbolicLink(file)) {
          Files.copy(file, copy, NOFOLLOW_LINKS);
          relink(copy, file, redirection);
        } else if (Files.isRegularFile(file)) {
          Files.copy(file, copy, COPY_ATTRIBUTES);
          if (isData) {
            // If a build makes this file after all, it must find it out of date.
            Files.setLastModifiedTime(copy, FileTime.fromMillis(0));
          } else {
            rewrite(copy, redirection);
          }
        }
      }
    }
  }

  /** Makes the copy of a link lead where the original does, or to that place in the checkout. */
  static void relink(Path copy, Path original, Redirection redirection) throws IOException {
    Path target = original.resolveSibling(Files.readSymbolicLink(copy)).normalize();
    Path wanted = redirection.of(target).orElse(target);
    if (!copy.resolveSibling(Files.readSymbolicLink(copy)).normalize().equals(wanted)) {
      Files.delete(copy);
      Files.createSymbolicLink(copy, wanted);
    }
  }

  /** An installer writes the tree's path into scripts' first lines and into editable installs. */
  private static void rewrite(Path file, Redirection redirection) throws IOException {
    if (Files.size(file) <= LARGEST_REWRITTEN) {
      byte[] bytes = Files.readAllBytes(file);
      String text = new String(bytes, UTF_8);
      String redirected =
          text.indexOf('\0') < 0 && namesPaths(file, text) ? redirection.apply(text) : text;
      if (!redirected.equals(text)) {
        file.toFile().setWritable(true);
        Files.writeString(file, redirected);
      }
    }
  }

  /** A library's own text is left alone, since "/app" there is more likely a URL than the tree. */
  private static boolean namesPaths(Path file, String text) {
    String name = String.valueOf(file.getFileName());
    return text.startsWith("#!")
        || file.resolveSibling("").endsWith("bin")
        || name.matches(".*editable.*|.*\\.(pth|egg-link|cfg)|direct_url\\.json");
  }
}
