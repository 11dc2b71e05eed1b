package dev.bakeoff.profile;

import dev.bakeoff.model.Frame;
import dev.bakeoff.process.OsText;
import dev.bakeoff.process.Proc;
import dev.bakeoff.profile.Recorded.Symbol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Preloads async-profiler into every process that is linked dynamically. */
final class NativeSampler implements Sampler {
  private static final Pattern FILE = Pattern.compile("native-(\\d+)(?:-\\d+)*\\.(jfr|txt)");

  @Override
  public void addTo(Map<String, String> environment, Sampling sampling) throws IOException {
    if (!sampling.way().preloads()) {
      return;
    }
    AsyncProfiler profiler = AsyncProfiler.of(sampling.context());
    if (profiler.problem().isPresent()) {
      return;
    }
    add(environment, "LD_PRELOAD", profiler.preloads());
    // AddressSanitizer would refuse to run after a preloaded library, and report its leaks.
    add(environment, "ASAN_OPTIONS", "verify_asan_link_order=0:detect_leaks=0");
    String folder = profiler.plainPathTo(sampling.folder()).toString();
    // This way of walking follows DWARF through native code, and Java's frames in a JVM.
    String command =
        "start,quiet,loglevel=none,cstack=vm,"
            + profiler.clock(sampling)
            + sampling.way().options()
            + (",file=" + folder + "/native-%p")
            + format(sampling.way().span());
    environment.put("ASPROF_COMMAND", command);
    JvmSampler.addAgents(environment, sampling, command, folder);
  }

  /**
   * Only a recording has times. But it needs a thread and a file of its own in each process, which
   * would upset a shell and slow a C library down, so whole lives get a text of stack traces.
   */
  private static String format(Sampling.Span span) {
    return switch (span) {
      case WHOLE_LIVES -> ".txt,traces=999999999,threads,lib,ann";
      case CALLS -> ".jfr,chunktime=0,chunksize=0";
      case REQUESTS -> "-%n.jfr,loop=1s";
    };
  }

  private static void add(Map<String, String> environment, String variable, String value) {
    String users =
        environment.getOrDefault(variable, OsText.userEnvironment().getOrDefault(variable, ""));
    environment.put(variable, users.isEmpty() ? value : users + ":" + value);
  }

  @Override
  public List<Sample> read(Sampling sampling) throws IOException {
    NativeFrames frames = sampling.context().shared(NativeFrames.class, NativeFrames::new);
    IdentityHashMap<List<Symbol>, List<Frame>> stacks = new IdentityHashMap<>();
    List<Sample> samples = new ArrayList<>();
    List<Recorded> recorded = recorded(sampling);
    Set<Long> jvms = JvmSampler.jvmsAmong(recorded);
    samples.addAll(JvmSampler.read(sampling, recorded, jvms));
    for (Recorded each : recorded.stream().filter(it -> !jvms.contains(it.pid())).toList()) {
      List<Frame> stack = stacks.computeIfAbsent(each.stack(), frames::stack);
      if (!stack.isEmpty()) {
        samples.add(new Sample(each.pid(), each.time(), stack, each.weight()));
      }
    }
    return samples;
  }

  /** The ids of the processes that async-profiler wrote for, with or without samples. */
  static Set<Long> processes(Sampling sampling) {
    return Proc.list(sampling.folder().toString()).stream()
        .map(FILE::matcher)
        .filter(Matcher::matches)
        .map(name -> Long.valueOf(name.group(1)))
        .collect(Collectors.toCollection(HashSet::new));
  }

  /**
   * The processes that ran a Python or a Node. One that replaced itself with another program is not
   * among them, since only that program's samples are written.
   */
  static Set<Long> interpretersAmong(List<Sample> samples) {
    return samples.stream()
        .filter(sample -> sample.stack().stream().anyMatch(NativeSampler::isInterpreter))
        .map(Sample::pid)
        .collect(Collectors.toSet());
  }

  private static boolean isInterpreter(Frame frame) {
    return Stream.of("Py", "_Py", "node::", "v8::").anyMatch(frame.name()::startsWith);
  }

  /** The CPU samples of all the trial's processes. */
  static List<Recorded> recorded(Sampling sampling) throws IOException {
    List<Recorded> recorded = new ArrayList<>();
    double each = AsyncProfiler.of(sampling.context()).secondsOfSample(sampling);
    TraceFiles traces = new TraceFiles(sampling.way().binaries()::pathOf, each);
    try (Stream<Path> files = Files.list(sampling.folder())) {
      for (Path file : files.sorted().toList()) {
        Matcher name = FILE.matcher(String.valueOf(file.getFileName()));
        if (name.matches() && name.group(2).equals("txt")) {
          traces.add(file, Long.parseLong(name.group(1)));
        } else if (name.matches()) {
          recorded.addAll(JfrFile.read(file, Long.parseLong(name.group(1)), each));
        }
      }
    }
    recorded.addAll(traces.samples());
    return recorded;
  }
}
