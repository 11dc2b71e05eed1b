package dev.bakeoff.harness;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.io.Json;
import dev.bakeoff.io.Resources;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.Git;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The digest of a package's test program and of the data that it reads.
 *
 * <p>It comes from a build of its own, the probe, which is never timed. The probe has {@code
 * -trimpath}, so that two checkouts give the same bytes; a timed build cannot, since suites find
 * their data by {@code runtime.Caller}. The probe also prints what it opens from its very start,
 * whereas {@code -test.testlogfile} misses what {@code init} and {@code TestMain} read.
 */
final class GoDigest {
  private static final String MARK = "bakeoff-probe ";

  /** The standard packages to which the probe adds a file. */
  private static final List<String> HOOKED = List.of("internal/testlog", "net");

  /** With these, a package can read data without Go's hooks seeing it. */
  private static final Set<String> UNSEEN = Set.of("C", "plugin", "syscall");

  /** What is in these belongs to the machine, and not to a revision. */
  private static final List<String> SYSTEM = List.of("/dev", "/etc", "/proc", "/sys", "/usr");

  private final GoPackage pkg;
  private final Path top;

  /** By each path from the top, a digest of what is there. */
  private final Map<String, String> data = new TreeMap<>();

  private final Set<String> followed = new HashSet<>();

  private GoDigest(GoPackage pkg, Path top) {
    this.pkg = pkg;
    this.top = top;
  }

  /** Empty if it cannot be known. {@code listed} is what the timed build's listing found. */
  static Optional<String> of(
      Project project, GoPackage pkg, GoWords words, Map<String, Outcome> listed) {
    Path scratch = project.context().scratch("go-probe");
    GoPackage probe = pkg.builtAt(scratch.resolve("probe.test"));
    try {
      if (!build(probe, Files.createDirectory(scratch))) {
        return Optional.empty();
      }
      List<String> leftOut = listed.keySet().stream().filter(name -> !works(listed, name)).toList();
      GoListing run = new GoListing(project, probe, words, leftOut);
      Path directory = Folders.real(project.directory());
      GoDigest digest = new GoDigest(pkg, Git.topOf(directory).orElse(directory));
      boolean known =
          run.endedWell
              && listed.keySet().stream()
                  .allMatch(name -> works(listed, name) == works(run.found, name))
              && digest.addAll(run.errors.toString());
      return known
          ? Optional.of(
              Hashes.sha256(
                  Json.line(
                      List.of(
                          Hashes.sha256(probe.program()), digest.data, words.program, words.cpus))))
          : Optional.empty();
    } catch (IOException | UncheckedIOException | InvalidPathException | BadInput e) {
      // What cannot be read cannot be vouched for, so the benchmarks are measured.
      return Optional.empty();
    } finally {
      Folders.delete(scratch);
    }
  }

  private static boolean works(Map<String, Outcome> found, String name) {
    Outcome outcome = found.get(name);
    return outcome != null && outcome.ok();
  }

  private static boolean build(GoPackage probe, Path scratch) throws IOException {
    GoTool tool = probe.tool();
    Ran imports =
        tool.list(
            "-deps",
            "-test",
            "-f",
            "{{if not .Standard}}{{range .Imports}}{{println .}}{{end}}{{end}}",
            probe.importPath());
    if (tool.hasFlag("-overlay=")
        || !imports.succeeded()
        || imports.output().lines().anyMatch(UNSEEN::contains)) {
      return false;
    }
    Map<String, String> added = new HashMap<>();
    for (String hooked : HOOKED) {
      String name = "probe_" + Path.of(hooked).getFileName() + ".go";
      Path file = Files.writeString(scratch.resolve(name), Resources.text(GoDigest.class, name));
      added.put(tool.root() + "/src/" + hooked + "/bakeoff.go", file.toString());
    }
    Path overlay =
        Files.writeString(scratch.resolve("overlay.json"), Json.line(Map.of("Replace", added)));
    return tool.compile(
            probe.importPath(),
            probe.program(),
            "-buildid=",
            List.of("-trimpath", "-overlay=" + overlay))
        .succeeded();
  }

  /** Follows what the probe printed, and says whether all of it could be accounted for. */
  private boolean addAll(String log) throws IOException {
    Path current = pkg.folder();
    for (String line : log.lines().filter(each -> each.startsWith(MARK)).toList()) {
      String[] event = line.substring(MARK.length()).split(" ", 2);
      Path path = current.resolve(event.length < 2 ? "" : event[1]);
      switch (event[0]) {
        case "start" -> current = pkg.folder();
        case "chdir" -> current = path;
        case "open", "stat" -> {
          if (followed.add(event[0] + path) && !add(path, event[0].equals("open"))) {
            return false;
          }
        }
        default -> {
          // It has started a program or made a connection, and what is behind those is unknown.
          return false;
        }
      }
    }
    addFolder(pkg.folder().resolve("testdata"), Integer.MAX_VALUE, "");
    return log.contains(MARK + "start");
  }

  private boolean add(Path given, boolean opened) throws IOException {
    Path path = Files.exists(given) ? given.toRealPath() : given.normalize();
    if (!path.startsWith(top)) {
      // A setup may have put each revision's data there. The suite's temporary files are gone.
      return !Files.exists(path)
          || (Files.isDirectory(path) && (!opened || top.startsWith(path) || isTemporary(path)))
          || path.startsWith(pkg.tool().root())
          || SYSTEM.stream().anyMatch(given.normalize()::startsWith);
    }
    // The name that the program used is recorded too, since a link may lead elsewhere.
    data.put(nameOf(given.normalize()) + " ->", Files.exists(path) ? nameOf(path) : "");
    if (Files.isRegularFile(path)) {
      // Later calls than the first may read the next files of a series.
      String name = String.valueOf(path.getFileName());
      addFolder(path.resolveSibling(""), 1, name.substring(Math.max(0, name.lastIndexOf('.'))));
    } else if (Files.isDirectory(path)) {
      addFolder(path, opened ? 1 : 0, "");
    } else {
      // With -trimpath, a path that is made from the source's own starts with the module's name.
      return !Files.exists(path)
          && !path.startsWith(pkg.folder().resolve(pkg.importPath().split("/", -1)[0]));
    }
    return true;
  }

  /** Removing a temporary folder opens the one that holds it. */
  private static boolean isTemporary(Path folder) {
    return folder.equals(Folders.real(Path.of(System.getenv().getOrDefault("TMPDIR", "/tmp"))));
  }

  private void addFolder(Path folder, int depth, String ending) throws IOException {
    if (!Files.isDirectory(folder) || !followed.add(depth + ending + " in " + folder)) {
      return;
    }
    try (Stream<Path> paths = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
      for (Path path : paths.filter(each -> each.toString().endsWith(ending)).toList()) {
        data.computeIfAbsent(
            nameOf(path), name -> Files.isRegularFile(path) ? Hashes.sha256(path) : "");
      }
    }
  }

  private String nameOf(Path path) {
    return top.relativize(path).toString();
  }
}
