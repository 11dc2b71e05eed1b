package dev.bakeoff.cli;

import dev.bakeoff.process.Proc;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.text.BadInput;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Waits for files to change. It polls, which works on every file system, and only between runs. */
final class Watcher {
  private static final Duration POLL = Duration.ofMillis(250);
  private static final Set<String> SKIPPED = Set.of(".git", "__pycache__");

  private final List<Path> roots;
  private final Interruption interruption;
  private final Set<Path> ignored = new HashSet<>();
  private Map<Path, String> seen;
  private Set<Path> changedDuringLastRun = Set.of();

  Watcher(List<Path> watched, Path study, Interruption interruption) {
    watched.stream()
        .filter(Files::notExists)
        .findFirst()
        .ifPresent(
            missing -> {
              throw new BadInput("--watch: there is no " + missing);
            });
    this.roots =
        Stream.concat(watched.stream(), Stream.of(study))
            .map(path -> path.toAbsolutePath().normalize())
            .toList();
    this.interruption = interruption;
    seen = snapshot();
  }

  void ignore(List<Path> files) {
    files.forEach(file -> ignored.add(file.toAbsolutePath().normalize()));
  }

  void awaitChange() {
    // What changes in two runs in a row is the study's own doing, such as a build.
    Set<Path> duringRun = changes();
    boolean edited = !changedDuringLastRun.containsAll(duringRun);
    changedDuringLastRun = duringRun;
    while (!edited) {
      interruption.sleep(POLL);
      edited = !changes().isEmpty();
    }
    do {
      interruption.sleep(POLL);
    } while (!changes().isEmpty());
  }

  private Set<Path> changes() {
    Map<Path, String> before = seen;
    seen = snapshot();
    return Stream.concat(before.keySet().stream(), seen.keySet().stream())
        .filter(
            file -> !ignored.contains(file) && !Objects.equals(before.get(file), seen.get(file)))
        .collect(Collectors.toSet());
  }

  private Map<Path, String> snapshot() {
    Map<Path, String> stamps = new HashMap<>();
    roots.forEach(root -> stamp(root, stamps));
    return stamps;
  }

  private void stamp(Path path, Map<Path, String> stamps) {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
        || (roots.contains(path) && Files.isDirectory(path))) {
      Proc.list(path.toString()).stream()
          .filter(name -> !SKIPPED.contains(name))
          .forEach(name -> stamp(path.resolve(name), stamps));
    } else {
      stamps.put(path, path.toFile().lastModified() + " " + path.toFile().length());
    }
  }
}
