package dev.bakeoff.harness;

import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds Google Benchmark's programs: each target is one, or a folder that holds some. */
final class GbenchTargets {
  /** A flag where the library is linked in, and the start of its symbols where it is shared. */
  private static final List<String> MARKS = List.of("benchmark_list_tests", "_ZN9benchmark");

  private final Map<String, List<Path>> byTarget = new LinkedHashMap<>();
  private final Map<String, Path> byName = new LinkedHashMap<>();

  GbenchTargets(Project project) {
    Map<Path, Path> byRealPath = new LinkedHashMap<>();
    for (String target : project.targets()) {
      // A bare name would be looked up in PATH, where another program may have it.
      Path path = project.directory().resolve(target).toAbsolutePath().normalize();
      if (!Files.exists(path)) {
        project.context().notice(path + " does not exist. Does --setup build it?");
      }
      List<Path> files = new ArrayList<>();
      for (Path file : programsAt(path)) {
        files.add(byRealPath.computeIfAbsent(Folders.real(file), unused -> file));
      }
      byTarget.put(target, files);
    }
    for (Path file : byRealPath.values()) {
      byName.put(shortestName(file, List.copyOf(byRealPath.values())), file);
    }
  }

  private static List<Path> programsAt(Path path) {
    if (!Files.isDirectory(path)) {
      return Files.exists(path) ? List.of(path) : List.of();
    }
    // The dot enters a folder that is itself a link.
    try (Stream<Path> files = Files.walk(path.resolve("."))) {
      return files.filter(GbenchTargets::isProgram).map(Path::normalize).sorted().toList();
    } catch (IOException e) {
      throw BadInput.cannot("read " + path, e);
    } catch (UncheckedIOException e) {
      throw BadInput.cannot("read " + path, new IOException(e.getMessage(), e));
    }
  }

  private static boolean isProgram(Path file) {
    return Files.isRegularFile(file)
        && Files.isExecutable(file)
        && !String.valueOf(file.getFileName()).matches(".*\\.(so(\\.\\d+)*|dylib|a|o)")
        && NativePrograms.hasAnyOf(file, MARKS);
  }

  /** As much of the path's end as tells it from the others, so that builds may lie elsewhere. */
  private static String shortestName(Path file, List<Path> all) {
    for (int start = file.getNameCount() - 1; start > 0; start--) {
      Path end = file.subpath(start, file.getNameCount());
      if (all.stream().filter(other -> other.endsWith(end)).count() == 1) {
        return end.toString();
      }
    }
    return file.toString();
  }

  Map<String, Path> byName() {
    return byName;
  }

  /** The targets that have no program whose name passes the test. */
  List<String> without(Predicate<String> test) {
    List<Path> passing = byName.keySet().stream().filter(test).map(byName::get).toList();
    return byTarget.keySet().stream()
        .filter(
            target ->
                byTarget.getOrDefault(target, List.of()).stream().noneMatch(passing::contains))
        .toList();
  }
}
