package dev.bakeoff.profile;

import static java.util.stream.Collectors.toSet;

import dev.bakeoff.process.OsText;
import dev.bakeoff.profile.Recorded.Symbol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
    // A server may be killed, so its files are closed once a second.
    String loop = sampling.way().span() == Sampling.Span.REQUESTS ? ",loop=1s" : "";
    String agents =
        ("-agentpath:" + library + "=" + command)
            + (" -agentpath:" + copy + "=" + ALLOCATIONS + loop)
            + (",file=" + folder + "/alloc-%p-%n.jfr");
    String users =
        environment.getOrDefault(VARIABLE, OsText.userEnvironment().getOrDefault(VARIABLE, ""));
    environment.put(VARIABLE, (agents + " " + users).strip());
  }

  static Set<Long> jvmsAmong(List<Recorded> recorded) {
    return recorded.stream()
        .filter(each -> each.stack().stream().anyMatch(Symbol::isJava))
        .map(Recorded::pid)
        .collect(toSet());
  }

  /** The samples of these processes, of all that the trial recorded. */
  static List<Sample> read(Sampling sampling, List<Recorded> recorded, Set<Long> jvms)
      throws IOException {
    List<Sample> samples = new ArrayList<>();
    for (long pid : jvms) {
      Predicate<Recorded> measured = each -> each.pid() == pid && sampling.covers(each.time());
      samples.addAll(
          new JvmProcess(sampling, JavaStacks::of)
              .samples(
                  recorded.stream().filter(measured).toList(),
                  allocations(sampling, pid).stream().filter(measured).toList()));
    }
    return samples;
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
