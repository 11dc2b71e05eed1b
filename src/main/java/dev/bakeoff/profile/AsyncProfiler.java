package dev.bakeoff.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.process.Captured;
import dev.bakeoff.process.OwnFault;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Shell;
import dev.bakeoff.process.linux.CpuClock;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The library of async-profiler, unpacked and tried out once in a run. */
final class AsyncProfiler {
  private static final Map<String, String> BUILDS =
      Map.of(
          "Linux amd64", "linux-x64",
          "Linux aarch64", "linux-arm64",
          "Mac OS X x86_64", "macos",
          "Mac OS X aarch64", "macos");

  /**
   * SIGURG is ignored by default, so it kills no program that resets its handlers, and it leaves
   * SIGPROF and SIGALRM to the program and to the other samplers.
   */
  private static final int SIGURG = 23;

  /** PostgreSQL takes SIGURG for itself. A server has the timer, whose signal no exec inherits. */
  private static final int REAL_TIME_SIGNAL = 49;

  private static final int WITHIN_ANY_TICK_MICROS = 100;
  private static final String LIBRARY = "libasyncProfiler.so";
  private static final String FORKS = "libbakeoff-forks.so";
  private static final String PERF_EVENTS = "event=cpu-clock,alluser";
  private static final String TIMER = "event=ctimer";

  private final Path folder;
  private final @Nullable Path library;
  private final @Nullable String problem;
  private final boolean followsForks;
  private boolean hasPerfEvents;

  private AsyncProfiler(RunContext context) {
    String system = System.getProperty("os.name") + " " + System.getProperty("os.arch");
    try {
      folder = plainFolder(context);
      library = BUILDS.containsKey(system) ? unpack(BUILDS.get(system)) : null;
      problem =
          library != null && system.startsWith("Linux")
              ? tryOut(library.toString())
              : "native code can be sampled only on Linux, on x64 or arm64. Explain it there";
      followsForks = problem == null && compileForks();
    } catch (IOException e) {
      throw OwnFault.cannot("unpack async-profiler in $TMPDIR", e);
    }
  }

  static AsyncProfiler of(RunContext context) {
    return context.shared(AsyncProfiler.class, AsyncProfiler::new);
  }

  /** Every user can read it, and its path needs no quoting. It is empty on other systems. */
  Optional<Path> library() {
    return Optional.ofNullable(library);
  }

  /** Why it cannot be preloaded here, and what to do. */
  Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  /** What to add to LD_PRELOAD. */
  String preloads() {
    return folder.resolve(LIBRARY) + (followsForks ? ":" + folder.resolve(FORKS) : "");
  }

  boolean followsForks() {
    return followsForks;
  }

  /** Whether a binary is one of those that are preloaded. */
  static boolean isItsOwn(String path) {
    return path.endsWith(LIBRARY) || path.endsWith(FORKS);
  }

  /** A path to a sampling's folder that has no comma or percent sign, as the options need. */
  Path plainPathTo(Path samples) throws IOException {
    Path link = folder.resolve(samples.getFileName());
    return Files.exists(link) ? link : Files.createSymbolicLink(link, samples);
  }

  /** Bakeoff ships no native code of its own, so without a compiler forks go unsampled. */
  private boolean compileForks() throws IOException {
    if (Shell.find("cc", folder, Map.of()).isEmpty()) {
      return false;
    }
    Path built = folder.resolve(FORKS);
    ProcessBuilder cc =
        new ProcessBuilder(
            "cc", "-shared", "-fPIC", "-pthread", "-o", built.toString(), "-xc", "-");
    try (InputStream source = getClass().getResourceAsStream("follow_forks.c")) {
      return Captured.run(cc, new String(source.readAllBytes(), UTF_8)).succeeded()
          && built.toFile().setReadable(true, false)
          && complaint(folder.resolve(LIBRARY) + ":" + built, TIMER).isEmpty();
    }
  }

  /** LD_PRELOAD has no way to quote a space or a colon. */
  private static Path plainFolder(RunContext context) throws IOException {
    Path open = context.openScratch();
    if (open.toString().matches("[\\w/.+-]+") || !Files.isWritable(Path.of("/tmp"))) {
      return open;
    }
    Path link = Path.of("/tmp").resolve(open.getFileName() + "-samplers");
    Files.createSymbolicLink(link, open.toAbsolutePath());
    context.onClose(() -> link.toFile().delete());
    return link;
  }

  private Path unpack(String build) throws IOException {
    Path file = folder.resolve(LIBRARY);
    try (InputStream in = getClass().getResourceAsStream("/" + build + "/" + file.getFileName())) {
      Files.copy(in, file);
    }
    file.toFile().setReadable(true, false);
    return file;
  }

  /** Finds the best clock that the system allows, or else says why there is none. */
  private @Nullable String tryOut(String preload) throws IOException {
    hasPerfEvents = complaint(preload, PERF_EVENTS).isEmpty();
    String complaint = hasPerfEvents ? "" : complaint(preload, TIMER);
    return complaint.isEmpty()
        ? null
        : "async-profiler cannot start here ("
            + complaint
            + "). It is unpacked in $TMPDIR, which must not be mounted noexec, and it needs"
            + " perf_event_open or timer_create";
  }

  private String complaint(String preload, String clock) throws IOException {
    ProcessBuilder shell = new ProcessBuilder("/bin/sh", "-c", ":");
    shell.environment().clear();
    shell.environment().put("LD_PRELOAD", preload);
    shell.environment().put("ASPROF_COMMAND", "start,log=stderr," + clock);
    Captured said = Captured.run(shell, "");
    return said.errors().contains("Profiling started") && !said.errors().contains("LD_PRELOAD")
        ? ""
        : said.errors().strip().lines().reduce((first, last) -> last).orElse("it said nothing");
  }

  /**
   * The options that choose a clock. Perf events are fine, but see only user code. The timer sees
   * the kernel's work too, but fires only at its tick.
   */
  String clock(Sampling sampling) {
    return (usesTimer(sampling) ? TIMER : PERF_EVENTS)
        + ",interval="
        + (usesTimer(sampling) ? WITHIN_ANY_TICK_MICROS : sampling.intervalMicros())
        + "us,signal="
        + (sampling.way().span() == Sampling.Span.REQUESTS ? REAL_TIME_SIGNAL : SIGURG);
  }

  /** The CPU time between two samples of a thread. */
  double secondsOfSample(Sampling sampling) {
    return problem == null && usesTimer(sampling)
        ? CpuClock.tickSeconds()
        : sampling.intervalMicros() / 1e6;
  }

  boolean usesTimer(Sampling sampling) {
    return !hasPerfEvents || sampling.way().seesKernel();
  }
}
