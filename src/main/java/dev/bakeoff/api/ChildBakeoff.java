package dev.bakeoff.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@code bakeoff study} in a JVM of its own. Bakeoff adopts orphans, handles signals and sets
 * system properties, none of which it may do in someone else's program.
 */
final class ChildBakeoff {
  private static final String PREFIX = "bakeoff: ";
  private static final int BAD_INPUT = 2;

  /** Done, a contender failed, the gate tripped, and the gate is undecided. */
  private static final Set<Integer> WITH_RESULTS = Set.of(0, 1, 3, 4);

  /** How long it may take to stop its services and run its cleanups. */
  private static final int GRACE_SECONDS = 15;

  private ChildBakeoff() {}

  static Result run(Map<String, Object> study, @Nullable Path journal) throws InterruptedException {
    List<Path> scratch = new ArrayList<>();
    try {
      List<Path> classPath = ClassPaths.ofBakeoff();
      Path folder = Files.createTempDirectory("bakeoff-api");
      Path file = folder.resolve("study.yaml");
      Path summary = folder.resolve("summary.json");
      Path report = folder.resolve("report.txt");
      Path errors = folder.resolve("errors.txt");
      scratch.addAll(List.of(file, summary, report, errors, folder));
      try (JsonLibrary json = new JsonLibrary(classPath)) {
        Files.writeString(file, json.write(study));
        // The names are relative, so that a run that goes on has the same command line as before.
        ProcessBuilder child = jvm(classPath).directory(folder.toFile());
        child.command().addAll(List.of("study", "study.yaml", "--summary", "summary.json"));
        if (journal != null) {
          child.command().addAll(List.of("--resume", "--out", journal.toAbsolutePath().toString()));
        }
        int code =
            await(child.redirectOutput(report.toFile()).redirectError(errors.toFile()).start());
        if (!WITH_RESULTS.contains(code) || !Files.exists(summary)) {
          throw failure(code, read(errors));
        }
        return new Result(json.read(read(summary)), read(summary), read(report));
      }
    } catch (IOException | ReflectiveOperationException e) {
      throw new BakeoffException("cannot run Bakeoff: " + e.getMessage(), e);
    } finally {
      scratch.forEach(path -> path.toFile().delete());
    }
  }

  private static ProcessBuilder jvm(List<Path> classPath) {
    ProcessBuilder child =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xms128m",
            "-Xmn96m",
            "--enable-native-access=ALL-UNNAMED",
            "-Djava.awt.headless=true",
            "-Dsun.misc.unsafe.memory.access=allow",
            "-Dbakeoff.script=" + ProcessHandle.current().pid());
    if (System.getProperty("os.name").equals("Linux")) {
      // Java needs a UTF-8 locale for file names; Bakeoff's own children get the user's back.
      child
          .command()
          .add(
              "-Dbakeoff.userLocale="
                  + requireNonNullElse(child.environment().put("LC_ALL", "C.UTF-8"), ""));
    }
    String entries = classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
    child.command().addAll(List.of("-cp", entries, "dev.bakeoff.Main"));
    return child.redirectInput(new File("/dev/null"));
  }

  private static int await(Process child) throws InterruptedException {
    try {
      return child.waitFor();
    } catch (InterruptedException e) {
      // This is Ctrl-C to it. If it has to be killed, its sentinels end what it started.
      child.destroy();
      child.onExit().completeOnTimeout(child, GRACE_SECONDS, TimeUnit.SECONDS).join();
      child.destroyForcibly().onExit().join();
      throw e;
    }
  }

  private static BakeoffException failure(int code, String errors) {
    int start = errors.lastIndexOf(PREFIX);
    if (code == BAD_INPUT && start >= 0 && !errors.startsWith(PREFIX + "internal error", start)) {
      // The caller never saw the study file, so a place in it would not help.
      return new BadStudyException(
          errors
              .substring(start + PREFIX.length())
              .replaceFirst("^study\\.yaml:[\\d:]* ", "")
              .strip());
    }
    return new BakeoffException(
        ("Bakeoff ended with exit code " + code + "\n" + errors).strip(), null);
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
