package dev.bakeoff.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.process.Proc;
import dev.bakeoff.process.scratch.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of a project or of one checkout of it, by their paths from its top. */
final class SourceTree {
  /** A study may run in any folder, such as a home, which is not worth searching to its end. */
  private static final int MOST_ENTRIES = 200_000;

  private static final Pattern NOT_OWN =
      Pattern.compile("\\..*|node_modules|(site|dist)-packages|__pycache__");
  private static final List<String> CLASS_ENDINGS = List.of(".java", ".kt", ".scala", ".groovy");

  private final Path root;
  private final Map<String, SourceFile> sources = new HashMap<>();
  private final Map<String, Boolean> same = new HashMap<>();
  private final Map<String, List<String>> packages = new HashMap<>();
  private @Nullable Map<String, List<String>> byName;

  SourceTree(Path root) {
    this.root = Folders.real(root);
  }

  static String nameOf(String file) {
    return file.substring(file.lastIndexOf('/') + 1);
  }

  private static String folderOf(String file) {
    return file.substring(0, file.lastIndexOf('/') + 1);
  }

  private static boolean endsWith(String path, String tail) {
    return path.equals(tail) || path.endsWith("/" + tail);
  }

  /** The path from the top, if this whole path lies in the tree. */
  Optional<String> within(String whole) {
    return whole.startsWith(root + "/")
        ? Optional.of(whole.substring(root.toString().length() + 1))
        : Optional.empty();
  }

  Stream<String> all() {
    return byName().values().stream().flatMap(List::stream);
  }

  /** The files whose paths end like this, those nearest to the top first. */
  private Stream<String> endingWith(String tail) {
    return byName().getOrDefault(nameOf(tail), List.of()).stream()
        .filter(file -> endsWith(file, tail));
  }

  /** The sources that {@code a/b/Outer.java} may stand for. Kotlin adds "Kt" to a file's name. */
  List<String> ofClass(String file) {
    String stem = file.substring(0, file.lastIndexOf('.'));
    return Stream.concat(
            CLASS_ENDINGS.stream().map(ending -> stem + ending),
            Stream.of(stem.replaceFirst("Kt$", "") + ".kt"))
        .distinct()
        .flatMap(this::endingWith)
        .toList();
  }

  /** The sources in the package of {@code a/b/Outer.java}; none if it has no package. */
  List<String> inPackageOf(String file) {
    return packages.computeIfAbsent(
        folderOf(file),
        folder ->
            all()
                .filter(each -> !folder.isEmpty() && endsWith(folderOf(each), folder))
                .filter(each -> CLASS_ENDINGS.stream().anyMatch(each::endsWith))
                .toList());
  }

  /**
   * The source of an installed Python module such as {@code a/b.py}. A copy inside another package
   * is a different module.
   */
  Optional<String> ofModule(String module) {
    return endingWith(module)
        .filter(file -> !has(file.substring(0, file.length() - module.length()) + "__init__.py"))
        .findFirst();
  }

  /** This tree's version of another's file: at the same path, or wherever it was moved from. */
  List<String> versionsOf(String file, SourceTree other) {
    return has(file)
        ? List.of(file)
        : endingWith(nameOf(file)).filter(each -> !other.has(each)).toList();
  }

  private boolean has(String file) {
    return new File(root.toFile(), file).isFile();
  }

  /** Whether the baseline, which is always the same tree, has just this in the file. */
  boolean hasSame(String file, SourceTree baseline) {
    return same.computeIfAbsent(file, any -> text(file).equals(baseline.text(file)));
  }

  SourceFile read(String file) {
    return sources.computeIfAbsent(file, any -> new SourceFile(file, text(file)));
  }

  private String text(String file) {
    try {
      return has(file) ? new String(Files.readAllBytes(root.resolve(file)), UTF_8) : "";
    } catch (IOException e) {
      // Its functions then go without a mark.
      return "";
    }
  }

  private Map<String, List<String>> byName() {
    if (byName == null) {
      byName = new HashMap<>();
      Deque<String> folders = new ArrayDeque<>(List.of(""));
      for (int seen = 0; seen < MOST_ENTRIES && !folders.isEmpty(); ) {
        String folder = folders.remove();
        for (String name : Proc.list(root + "/" + folder).stream().sorted().toList()) {
          seen++;
          File entry = new File(root.toFile(), folder + name);
          if (entry.isFile()) {
            byName.computeIfAbsent(name, any -> new ArrayList<>()).add(folder + name);
          } else if (entry.isDirectory()
              && !NOT_OWN.matcher(name).matches()
              && !Files.isSymbolicLink(entry.toPath())) {
            folders.add(folder + name + "/");
          }
        }
      }
    }
    return byName;
  }
}
