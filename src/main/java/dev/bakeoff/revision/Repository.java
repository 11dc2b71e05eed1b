package dev.bakeoff.revision;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.CodeFile;
import dev.bakeoff.process.Git;
import dev.bakeoff.process.GitTree;
import dev.bakeoff.process.OsText;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * The user's repository, from which a study's checkouts are made. Each is a clone that borrows the
 * user's objects, so nothing is written to the repository.
 */
public final class Repository {
  /** Numbering from here gives every checkout a path of the same length. */
  private static final int FIRST_NUMBER = 100;

  /** Cargo goes by files' times, so in a shared folder it takes one revision's build for all. */
  private static final List<String> BUILD_FOLDERS =
      List.of("CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "CARGO_BUILD_BUILD_DIR");

  /**
   * What a study needs of its checkouts.
   *
   * @param directory where it runs
   * @param texts its commands and other options, in which it may name paths
   * @param variables the values that it gives to each variable
   * @param ownFiles Bakeoff's journal, logs and exports, which are no part of the working tree
   */
  public record Needs(
      Path directory,
      List<String> texts,
      List<Map.Entry<String, String>> variables,
      List<Path> overlays,
      List<Path> ownFiles,
      boolean hasSetup) {}

  private final Needs needs;
  private final Path scratch;
  private final WorkingTree tree;
  private final Path prefix;
  private final List<Path> privateFolders = new ArrayList<>();
  private final List<Path> environments;
  private final Redirection finder;
  private final Loans loans;
  private final Set<String> touched = new TreeSet<>();
  private final List<Path> pointers = new ArrayList<>();
  private final List<String> commits = new ArrayList<>();

  public Repository(Needs needs, GitTree git, Path scratch) throws IOException {
    this.needs = needs;
    this.scratch = scratch.toRealPath();
    Path top = git.top();
    prefix = top.relativize(needs.directory.toRealPath());
    List<Path> leftOut = new ArrayList<>(needs.ownFiles.stream().map(Folders::real).toList());
    Path temporary = this.scratch.resolveSibling("");
    leftOut.add(temporary.startsWith(top) && !temporary.equals(top) ? temporary : this.scratch);
    tree = new WorkingTree(git, leftOut);
    variables()
        .filter(each -> BUILD_FOLDERS.contains(each.getKey()) && !each.getValue().isEmpty())
        .map(each -> Folders.real(needs.directory.resolve(each.getValue())))
        .filter(folder -> !folder.startsWith(top))
        .distinct()
        .forEach(privateFolders::add);
    finder = redirection(Map.of(top, top));
    // A setup may install into a virtual environment elsewhere, which the user still needs.
    environments =
        pathsIn(Stream.concat(needs.texts.stream(), values())).stream()
            .filter(path -> needs.hasSetup && finder.of(path).isEmpty())
            .flatMap(path -> Stream.iterate(path, Objects::nonNull, Path::getParent))
            .filter(folder -> Files.exists(folder.resolve("pyvenv.cfg")) && !top.startsWith(folder))
            .map(Folders::real)
            .distinct()
            .toList();
    privateFolders.addAll(environments);
    loans = new Loans(tree, inTree(Stream.concat(needs.texts.stream(), values())), relativePaths());
  }

  /** The words that are paths from the study's folder, such as {@code .tox/py/bin/python}. */
  private List<Path> relativePaths() {
    return needs.texts.stream()
        .flatMap(text -> Stream.of(text.split("[^\\w./-]+", -1)))
        .filter(word -> word.indexOf('/') > 0)
        .map(word -> tree.top().resolve(prefix).resolve(word).normalize())
        .toList();
  }

  private Stream<Map.Entry<String, String>> variables() {
    return Stream.concat(OsText.userEnvironment().entrySet().stream(), needs.variables.stream());
  }

  private Stream<String> values() {
    return variables()
        .filter(each -> !Checkout.USERS_OWN.contains(each.getKey()) && !each.getKey().equals("PWD"))
        .map(Map.Entry::getValue);
  }

  private Redirection redirection(Map<Path, Path> targets) {
    String home = OsText.userEnvironment().getOrDefault("HOME", System.getProperty("user.home"));
    return new Redirection(targets, scratch, home);
  }

  private List<Path> inTree(Stream<String> texts) {
    return texts
        .distinct()
        .flatMap(text -> finder.pathsIn(text).stream())
        .flatMap(path -> finder.of(path).stream())
        .map(Path::normalize)
        .toList();
  }

  /** A checkout of a commit, or of the working tree that stands on it. */
  public Checkout checkOut(String commit, boolean uncommitted) throws IOException {
    int number = FIRST_NUMBER + commits.size();
    // Each has a parent of its own, for builds that go to ../build.
    Path clone =
        Files.createDirectory(scratch.resolve(Integer.toString(number))).resolve("rev" + number);
    Git user = Git.in(tree.top());
    commits.add(commit);
    user.run("clone", "--quiet", "--shared", "--no-checkout", ".", clone.toString());
    touched.addAll(
        user.list("diff-tree", "-r", "-z", "--name-only", "--no-renames", commits.get(0), commit));
    StringBuilder fingerprint = new StringBuilder(commit);
    if (uncommitted) {
      Git.in(clone).run("reset", "--quiet", commit);
      fingerprint.append(tree.without(loans.dependencies()).copyAll(clone));
      Stream.concat(
              tree.git().status().changed().stream(), tree.git().listing().untracked().stream())
          .filter(name -> !loans.isLent(tree.top().resolve(name)))
          .forEach(touched::add);
    } else {
      Git.withoutLfs(clone).run("checkout", "--quiet", "--detach", commit);
    }
    pointers.addAll(LargeFiles.fill(clone, user.commonFolder()));
    GitTree cloned = new GitTree(clone);
    pointers.addAll(Submodules.checkOut(cloned, tree.top()));
    for (Path overlay : needs.overlays) {
      fingerprint.append(tree.overlay(overlay, needs.directory, clone));
    }
    requireLargeFiles(clone, commit);

    Map<Path, Path> targets = new HashMap<>(Map.of(tree.top(), clone));
    for (Path folder : privateFolders) {
      targets.put(folder, clone.resolveSibling("own" + targets.size()));
    }
    Redirection redirection = redirection(targets);
    List<GitTree.Tracked> index = cloned.listing().tracked();
    for (GitTree.Tracked entry : index) {
      if (entry.isLink() && Files.isSymbolicLink(clone.resolve(entry.name()))) {
        Loans.relink(clone.resolve(entry.name()), tree.top().resolve(entry.name()), redirection);
      }
    }
    loans.lendTo(clone, redirection);
    for (Path environment : environments) {
      Loans.copy(environment, requireNonNull(targets.get(environment)), redirection, false);
    }
    PythonImports python =
        index.stream().anyMatch(entry -> entry.name().endsWith(".py"))
            ? PythonImports.install(scratch.resolve("bakeoff_imports"), tree.top(), clone)
            : null;
    return new Checkout(
        clone,
        Files.createDirectories(clone.resolve(prefix)),
        redirection,
        python,
        fingerprint.toString());
  }

  /** A file that is a pointer for the user too may well be one that the study never reads. */
  private void requireLargeFiles(Path clone, String commit) {
    pointers.removeIf(file -> LargeFiles.objectOf(file).isEmpty());
    for (Path file : pointers) {
      if (file.startsWith(clone)
          && LargeFiles.objectOf(tree.top().resolve(clone.relativize(file))).isEmpty()) {
        throw new BadInput(
            "--git-rev: Git LFS has not fetched "
                + clone.relativize(file)
                + " of "
                + commit
                + "; run git lfs fetch origin "
                + commit);
      }
    }
  }

  /** Refuses a path to code of the user's that no revision has. A setup might still build it. */
  public void requireNamedCode(List<Checkout> checkouts) {
    for (Path path : inTree(needs.texts.stream())) {
      Path name = tree.top().relativize(path);
      if (Files.exists(path)
          && loans.isUntracked(path)
          && checkouts.stream().anyMatch(each -> !Files.exists(each.top().resolve(name)))) {
        throw new BadInput(
            "--git-rev: git does not track "
                + path
                + ", so the revisions lack it. Build it with --setup or, if it is the same for all,"
                + " give it to them with --overlay "
                + path);
      }
    }
  }

  /** By their names from the top, the files that are not the same in all these checkouts. */
  Set<Path> differing(List<Checkout> checkouts) throws IOException {
    Set<Path> names = new TreeSet<>();
    for (Checkout checkout : checkouts) {
      for (String name : touched) {
        // A submodule, or a new folder, stands for all the files in it.
        if (Files.exists(checkout.top().resolve(name), NOFOLLOW_LINKS)) {
          try (Stream<Path> files = Files.walk(checkout.top().resolve(name))) {
            files
                .filter(file -> Files.isRegularFile(file) && !file.toString().contains("/.git/"))
                .forEach(file -> names.add(checkout.top().relativize(file)));
          }
        }
      }
    }
    names.removeIf(name -> isIn(checkouts, name, checkouts.get(0).top().resolve(name)));
    return names;
  }

  /** Whether every checkout has, under this name, just what the file holds. */
  static boolean isIn(List<Checkout> checkouts, Path name, Path file) {
    try {
      for (Checkout checkout : checkouts) {
        if (Files.mismatch(file, checkout.top().resolve(name)) >= 0) {
          return false;
        }
      }
      return true;
    } catch (IOException missing) {
      return false;
    }
  }

  /** The dependencies that the checkouts were lent, by their names from the top. */
  public List<Path> lent() {
    return loans.dependencies().stream().map(tree.top()::relativize).toList();
  }

  /** A text that changes when the code in a dependency does, and is the same on any machine. */
  public String fingerprintOf(Path lent) throws IOException {
    Path folder = tree.top().resolve(lent).toRealPath();
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(
              file ->
                  CodeFile.isSource(file)
                      && !folder.relativize(file).toString().matches("bin/.*|\\..*|.*editable.*"))
          .sorted()
          .map(file -> folder.relativize(file) + " " + checksum(file))
          .collect(joining("\n"));
    }
  }

  /** A dependency has thousands of files, and this is many times as fast as a secure hash. */
  private static long checksum(Path file) {
    try {
      return FileUtils.checksumCRC32(file.toFile());
    } catch (IOException unreadable) {
      return 0;
    }
  }

  /** The lent folders that a text names, and not just something inside them. */
  public List<Path> lentIn(String text) {
    return inTree(Stream.of(text)).stream().filter(loans.dependencies()::contains).toList();
  }

  /** The user's untracked files and folders that a message mentions, and the checkouts lack. */
  public List<Path> leftBehindIn(String message) {
    Set<String> words = new HashSet<>(List.of(message.split("[^\\w.-]+", -1)));
    words.addAll(List.of(message.split("\\W+", -1)));
    return loans.leftBehind().stream()
        .filter(
            path -> words.contains(String.valueOf(path.getFileName()).replaceFirst("\\.py$", "")))
        .map(tree.top()::relativize)
        .toList();
  }

  /** The absolute paths in some texts, wherever they lead. */
  List<Path> pathsIn(Stream<String> texts) {
    return texts.distinct().flatMap(text -> finder.pathsIn(text).stream()).distinct().toList();
  }

  List<Path> pathsInVariables() {
    return pathsIn(values());
  }

  /** The tops of the repository's other worktrees. */
  List<Path> otherWorktrees() throws IOException {
    return Git.in(tree.top())
        .run("worktree", "list", "--porcelain")
        .lines()
        .filter(line -> line.startsWith("worktree "))
        .map(line -> Folders.real(Path.of(line.substring("worktree ".length()))))
        .filter(top -> !top.equals(tree.top()))
        .toList();
  }

  /** A file as a message names it: one in a checkout by its name from the top. */
  Path shown(Path file) {
    return file.startsWith(scratch)
        ? file.subpath(scratch.getNameCount() + 2, file.getNameCount())
        : file;
  }

  Path scratch() {
    return scratch;
  }

  Needs needs() {
    return needs;
  }

  WorkingTree tree() {
    return tree;
  }

  Loans loans() {
    return loans;
  }

  List<Path> pointers() {
    return pointers;
  }
}
