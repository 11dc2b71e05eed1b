package dev.bakeoff.profile;

import static java.util.stream.Collectors.toSet;

import dev.bakeoff.process.OsText;
import dev.bakeoff.profile.Recorded.Symbol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a JVM needs beside {@link NativeSampler}'s preloaded async-profiler.
 *
 * <p>Named as an agent too, the preloaded library learns of Java's frames. It goes on as the one
 * profiler that it was, so the JVM's start is sampled. It also turns DebugNonSafepoints on, with
 * which an inlined method keeps its own time. But it began before there was a JVM, and so cannot
 * watch allocations. A copy of it does only that, and uses no clock and no signal.
 */
final class JvmSampler {
  /** A stack for each megabyte is plenty to share the collector's time by, and costs little. */
  static final String ALLOCATIONS = "start,quiet,loglevel=none,alloc=1m,jfropts=0x1f";

  private static final String VARIABLE = "JAVA_TOOL_OPTIONS";

  /** A JVM that only prints its version may use this much CPU time, and none in Java's methods. */
  private static final double MOST_START_SECONDS = 0.25;

  private JvmSampler() {}

  /**
   * @param command the preload's options, which serve if a script replaces LD_PRELOAD
   * @param folder the sampling's folder, as those options spell it
   */
  static void addAgents(
      Map<String, String> environment, Sampling sampling, String command, String folder)
      throws IOException {
    Path library = AsyncProfiler.of(sampling.context()).library().orElseThrow();
    // The loader would take a link for the library that it has already.
    Path copy = library.resolveSibling("alloc-" + library.getFileName());
    if (!Files.exists(copy)) {
      Files.copy(library, copy).toFile().setReadable(true, false);
    }
    String allocations =
        "-agentpath:" + copy + "=" + ALLOCATIONS + ",file=" + folder + "/alloc-%p-%n.jfr";
    // A server's recordings are closed once a second. In an agent, the preload's thread for that
    // would crash the JVM, which does not know it. Left alone, it joins the JVM at the first close.
    String agents =
        isServer(sampling)
            ? allocations + ",loop=1s"
            : "-agentpath:" + library + "=" + command + " " + allocations;
    String users =
        environment.getOrDefault(VARIABLE, OsText.userEnvironment().getOrDefault(VARIABLE, ""));
    environment.put(VARIABLE, (agents + " " + users).strip());
  }

  private static boolean isServer(Sampling sampling) {
    return sampling.way().span() == Sampling.Span.REQUESTS;
  }

  static Set<Long> jvmsAmong(List<Recorded> recorded) {
    return recorded.stream()
        .filter(each -> each.stack().stream().anyMatch(it -> it.isJava() || isOfJvm(it)))
        .map(Recorded::pid)
        .collect(toSet());
  }

  static boolean isOfJvm(Symbol symbol) {
    return symbol.owner().endsWith("libjvm.so");
  }

  /** The samples of these processes, of all that the trial recorded. */
  static List<Sample> read(Sampling sampling, List<Recorded> recorded, Set<Long> jvms)
      throws IOException {
    List<Sample> samples = new ArrayList<>();
    for (long pid : jvms) {
      List<Recorded> own = recorded.stream().filter(each -> each.pid() == pid).toList();
      Instant joined = joinedAt(own, sampling);
      Predicate<Recorded> measured =
          it -> sampling.covers(it.time()) && !it.time().isBefore(joined);
      samples.addAll(
          new JvmProcess(sampling, JavaStacks::of)
              .samples(
                  own.stream().filter(measured).toList(),
                  allocations(sampling, pid).stream().filter(measured).toList()));
    }
    return samples;
  }

  /** From when on a JVM's samples tell what it did. It throws if they never do. */
  private static Instant joinedAt(List<Recorded> samples, Sampling sampling) throws IOException {
    Optional<Instant> first =
        samples.stream()
            .filter(each -> each.stack().stream().anyMatch(Symbol::isJava))
            .map(Recorded::time)
            .min(Comparator.naturalOrder());
    double seconds =
        samples.stream()
            .filter(it -> sampling.covers(it.time()))
            .mapToDouble(Recorded::weight)
            .sum();
    if (first.isEmpty() && seconds > MOST_START_SECONDS) {
      throw new IOException(
          isServer(sampling)
              ? "a JVM is sampled only once it has run for a second. Make the load last longer"
              : "a JVM ran without the sampler's agent. Add to "
                  + VARIABLE
                  + " instead of replacing it");
    }
    return isServer(sampling) ? first.orElse(Instant.MIN) : Instant.MIN;
  }

  /** The stacks in which one JVM allocated, each weighed in bytes. */
  private static List<Recorded> allocations(Sampling sampling, long pid) throws IOException {
    List<Recorded> allocations = new ArrayList<>();
    try (Stream<Path> files = Files.list(sampling.folder())) {
      for (Path file : files.sorted().toList()) {
        if (String.valueOf(file.getFileName()).startsWith("alloc-" + pid + "-")) {
          allocations.addAll(JfrFile.read(file, pid, 0));
        }
      }
    }
    return allocations;
  }
}
