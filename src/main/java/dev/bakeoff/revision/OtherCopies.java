package dev.bakeoff.revision;

import static java.util.stream.Collectors.toSet;

import dev.bakeoff.process.Captured;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.Shell;
import dev.bakeoff.process.scratch.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds copies of the project's files that a study might load in their place: one that a plain
 * {@code pip install .} or npm's {@code file:} has left, or one in another of git's worktrees.
 */
final class OtherCopies {
  private static final String PRINT_SITES =
      "import site; print(*site.getsitepackages(), site.getusersitepackages(), sep='\\n')";
  private static final Pattern PACKAGE_NAME =
      Pattern.compile("\"name\"\\s*:\\s*\"([@\\w][\\w./-]*)\"");

  private OtherCopies() {}

  /** The folders into which packages are installed, for each Python that the study may run. */
  static List<Path> siteFolders(Repository repository, List<Checkout> checkouts) {
    return checkouts.stream()
        .filter(checkout -> checkout.python() != null)
        .flatMap(
            checkout ->
                interpreters(repository, checkout).flatMap(python -> siteFolders(python, checkout)))
        .distinct()
        .toList();
  }

  private static Stream<Path> interpreters(Repository repository, Checkout checkout) {
    Map<String, String> environment = checkout.environment(Map.of());
    return Stream.of(
            Stream.of("python3"),
            repository.lent().stream().map(name -> checkout.top().resolve(name) + "/bin/python"),
            repository.needs().texts().stream()
                .flatMap(text -> Shell.namesIn(checkout.redirection().apply(text)).stream())
                .filter(word -> word.matches("(.*/)?python[\\d.]*")))
        .flatMap(words -> words)
        .flatMap(word -> Shell.find(word, checkout.directory(), environment).stream())
        .distinct();
  }

  private static Stream<Path> siteFolders(Path interpreter, Checkout checkout) {
    ProcessBuilder python =
        new ProcessBuilder(interpreter.toString(), "-c", PRINT_SITES)
            .directory(checkout.directory().toFile());
    python.environment().putAll(checkout.environment(Map.of()));
    try {
      return Captured.run(python, "").orElse(IOException::new).lines().map(Path::of);
    } catch (IOException cannotRun) {
      return Stream.empty();
    }
  }

  /** The copies of the files that have these names from the top. */
  static Set<Path> of(
      Set<Path> names, Repository repository, List<Checkout> checkouts, List<Path> sites)
      throws IOException {
    List<Path> worktrees = repository.otherWorktrees();
    List<Path> candidates = new ArrayList<>();
    for (Path name : names) {
      worktrees.forEach(worktree -> candidates.add(worktree.resolve(name)));
      for (Checkout checkout : checkouts) {
        Path file = checkout.top().resolve(name);
        if (name.toString().endsWith(".py")) {
          sites.forEach(site -> candidates.add(site.resolve(asPythonModule(file))));
        }
        for (Path lent : repository.lent()) {
          if (lent.endsWith("node_modules")) {
            asNodeModule(file, checkout.top())
                .map(checkout.top().resolve(lent)::resolve)
                .filter(copy -> !Folders.real(copy).equals(file))
                .ifPresent(candidates::add);
          }
        }
      }
    }
    return candidates.stream()
        .filter(copy -> Files.isRegularFile(copy, LinkOption.NOFOLLOW_LINKS))
        .flatMap(OtherCopies::withCompiledForms)
        .collect(toSet());
  }

  /** A file's name from its outermost package on. */
  private static Path asPythonModule(Path file) {
    Path root = file.resolveSibling("");
    while (Files.exists(root.resolve("__init__.py"))) {
      root = root.resolveSibling("");
    }
    return root.relativize(file);
  }

  /** A file's name under the name of the nearest package, if it is in one. */
  private static Optional<String> asNodeModule(Path file, Path top) {
    for (Path root = file.resolveSibling("");
        root.startsWith(top);
        root = root.resolveSibling("")) {
      Matcher name = PACKAGE_NAME.matcher(Proc.read(root.resolve("package.json").toString()));
      if (name.find()) {
        return Optional.of(name.group(1) + "/" + root.relativize(file));
      }
    }
    return Optional.empty();
  }

  /** Python does not open a module whose compiled form is up to date. */
  private static Stream<Path> withCompiledForms(Path copy) {
    Path compiled = copy.resolveSibling("__pycache__");
    String stem = String.valueOf(copy.getFileName()).replaceFirst("\\.py$", ".");
    return Stream.concat(
        Stream.of(copy),
        Proc.list(compiled.toString()).stream()
            .filter(name -> name.startsWith(stem))
            .map(compiled::resolve));
  }
}
