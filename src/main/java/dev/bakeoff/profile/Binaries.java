package dev.bakeoff.profile;

import dev.bakeoff.process.Proc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Where one contender's programs and libraries lie. Stack traces give only their names. */
final class Binaries {
  private static final List<String> SYSTEM_FOLDERS =
      List.of(
          "/usr/bin/",
          "/usr/lib/x86_64-linux-gnu/",
          "/usr/lib/aarch64-linux-gnu/",
          "/usr/lib64/",
          "/usr/lib/");

  private final Map<String, String> paths = new ConcurrentHashMap<>();

  static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Notes and returns all that a running process has loaded. */
  List<String> addFrom(int pid) {
    List<String> loaded =
        Proc.read("/proc/" + pid + "/maps")
            .lines()
            .filter(line -> line.contains(" r-xp ") && line.contains("/"))
            .map(line -> line.substring(line.indexOf('/')))
            .toList();
    loaded.forEach(path -> paths.put(nameOf(path), path));
    return loaded;
  }

  /** One that was never seen running is looked for in the system's folders, or keeps its name. */
  String pathOf(String name) {
    String seen = paths.get(name);
    return seen != null
        ? seen
        : SYSTEM_FOLDERS.stream()
            .map(folder -> folder + name)
            .filter(path -> Files.exists(Path.of(path)))
            .findFirst()
            .orElse(name);
  }
}
