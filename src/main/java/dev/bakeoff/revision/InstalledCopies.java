package dev.bakeoff.revision;

import dev.bakeoff.process.Captured;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds where a plain {@code pip install .} has left a copy of the project's modules. */
final class InstalledCopies {
  private static final String PRINT_SITES =
      "import site; print(*site.getsitepackages(), site.getusersitepackages(), sep='\\n')";

  private InstalledCopies() {}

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
                .flatMap(text -> Shell.words(checkout.redirection().apply(text)).stream())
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

  /** The files in the site folders that would be imported in the place of these of the project. */
  static Set<Path> of(Set<Path> names, List<Checkout> checkouts, List<Path> sites) {
    Set<Path> copies = new HashSet<>();
    for (Path name : names) {
      for (Checkout checkout : checkouts) {
        Path module = checkout.top().resolve(name);
        if (name.toString().endsWith(".py") && Files.exists(module)) {
          sites.forEach(site -> copies.addAll(copiesOf(module, site)));
        }
      }
    }
    return copies;
  }

  private static List<Path> copiesOf(Path module, Path site) {
    Path root = module.resolveSibling("");
    while (Files.exists(root.resolve("__init__.py"))) {
      root = root.resolveSibling("");
    }
    Path copy = site.resolve(root.relativize(module));
    if (!Files.isRegularFile(copy, LinkOption.NOFOLLOW_LINKS)) {
      return List.of();
    }
    // Python does not open a module whose compiled form is up to date.
    List<Path> files = new ArrayList<>(List.of(copy));
    Path compiled = copy.resolveSibling("__pycache__");
    String stem = String.valueOf(copy.getFileName()).replaceFirst("py$", "");
    Proc.list(compiled.toString()).stream()
        .filter(name -> name.startsWith(stem))
        .forEach(name -> files.add(compiled.resolve(name)));
    return files;
  }
}
