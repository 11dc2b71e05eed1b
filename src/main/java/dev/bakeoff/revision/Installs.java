package dev.bakeoff.revision;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.bakeoff.io.CodeFile;
import dev.bakeoff.io.Hashes;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.process.scratch.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the files that one revision's setup has written over another's. The kernel does not say
 * what a process writes, so this looks for new files in the places where a setup would install.
 */
final class Installs {
  /** How many files, old and new, are looked at in each place. */
  private static final int MOST_OLD = 5_000;

  private static final int MOST_NEW = 20_000;

  private static final List<Path> KERNELS =
      Stream.of("/proc", "/sys", "/dev").map(Path::of).toList();

  private static final List<Path> USUAL_PLACES =
      Stream.of(
              System.getenv("HOME"),
              System.getenv("TMPDIR"),
              "/tmp",
              "/var/tmp",
              "/opt",
              "/usr/local")
          .flatMap(Stream::ofNullable)
          .map(Path::of)
          .toList();

  /** {@code setup} counts a checkout's setups, since those of two cases may well differ. */
  private record Written(int setup, String content) {}

  private final Repository repository;
  private final Set<Path> named = new LinkedHashSet<>();
  private final Map<Path, Integer> setups = new HashMap<>();
  private final Map<Path, Written> written = new HashMap<>();

  Installs(Repository repository) {
    this.repository = repository;
    repository.pathsIn(repository.needs().texts().stream()).forEach(this::alsoLookIn);
  }

  void alsoLookIn(Path folder) {
    if (folder.getNameCount() > 0 && !USUAL_PLACES.contains(folder)) {
      named.add(folder);
    }
  }

  /** Notes what a setup wrote since its start, and returns what had been another revision's. */
  Set<Path> overwrittenBy(Path checkout, FileTime start) {
    Set<Path> fresh = new HashSet<>();
    Set<Path> seen = new HashSet<>();
    for (Path place : named) {
      search(place, start, seen, fresh, file -> true);
    }
    // Other programs and the build tools' own bookkeeping write here too, so only code counts.
    Stream.concat(repository.pathsInVariables().stream(), USUAL_PLACES.stream())
        .filter(place -> place.getNameCount() > 0)
        .forEach(place -> search(place, start, seen, fresh, CodeFile::isCode));
    written.keySet().stream().filter(file -> changedSince(file, start)).forEach(fresh::add);
    Set<Path> overwritten = new HashSet<>();
    int setup = setups.merge(checkout, 1, Integer::sum);
    for (Path file : fresh) {
      Written now = new Written(setup, contentOf(file));
      Written before = written.put(file, now);
      // A commit that joins a bisection has only the followed case's setup, as the others have
      // then.
      if (before != null
          && (before.setup == setup || setup == 1)
          && !before.content.equals(now.content)) {
        overwritten.add(file);
      }
    }
    return overwritten;
  }

  /** Goes through the nearest files first, but straight into any folder that has changed. */
  private void search(
      Path place, FileTime start, Set<Path> seen, Set<Path> fresh, Predicate<Path> counts) {
    Deque<Path> queue = new ArrayDeque<>(List.of(place));
    int old = 0;
    while (!queue.isEmpty() && fresh.size() < MOST_NEW) {
      Path path = queue.pop();
      if (!seen.add(path)
          || path.startsWith(repository.tree().top())
          || path.startsWith(repository.scratch())
          || KERNELS.stream().anyMatch(path::startsWith)) {
        continue;
      }
      boolean changed = changedSince(path, start);
      if (!(path.equals(place)
          ? Files.isDirectory(path)
          : Files.isDirectory(path, NOFOLLOW_LINKS))) {
        if (changed && Files.isRegularFile(path) && counts.test(path)) {
          fresh.add(path);
        }
      } else if (path.equals(place) || !Scratch.isOurs(path)) {
        List<String> names = changed || old < MOST_OLD ? Proc.list(path.toString()) : List.of();
        old += changed ? 0 : names.size();
        names.stream()
            .filter(name -> !isCache(name))
            .map(path::resolve)
            .forEach(changed ? queue::addFirst : queue::addLast);
      }
    }
  }

  /** Tools share their caches between projects on purpose, and know what in them is whose. */
  private static boolean isCache(String name) {
    return name.equals(".git") || (name.contains("cache") && !name.equals("__pycache__"));
  }

  /** An installer may keep a file's time of modification, but not that of its last change. */
  static boolean changedSince(Path path, FileTime start) {
    try {
      return ((FileTime) Files.getAttribute(path, "unix:ctime", NOFOLLOW_LINKS)).compareTo(start)
          >= 0;
    } catch (IOException gone) {
      return false;
    }
  }

  private static String contentOf(Path file) {
    return Folders.real(file) + (Files.isReadable(file) ? Hashes.sha256(file) : "");
  }
}
