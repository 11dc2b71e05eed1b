package dev.bakeoff.harness;

import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What {@code sampler.go} wrote about a benchmark's timed part, in fields between tabs. The first
 * line has its wall time, CPU time and queueing, in nanoseconds. Each other line has "cpu" and a
 * count of samples, or "bytes" and how many were allocated, and then a stack from the leaf on, with
 * each function's name, file and first line.
 */
final class GoSamples {
  private static final Set<String> COLLECTING =
      Set.of("runtime.gcBgMarkWorker", "runtime.bgsweep", "runtime.bgscavenge", "runtime._GC");

  /** A thread whose stack begins here is between goroutines, as after a sleep or at a lock. */
  private static final Set<String> SCHEDULING = Set.of("runtime.mcall", "runtime.mstart");

  /** The package's last name, without a major version, and the function's. Go escapes its dots. */
  private static final Pattern NAME = Pattern.compile("(?:.*?/)??([^/.]+)(?:/v\\d+)?\\.([^/]*)");

  /**
   * A closure is numbered, and named after all the functions that it was inlined through. Only the
   * last of those, in which it is written, is the same in every build.
   */
  private static final Pattern CLOSURE =
      Pattern.compile("(?:.*?\\.)??((?:\\([^.]*\\)\\.)?[^.]+)\\.+(?:func|gowrap|deferwrap)\\d+.*");

  private final List<Path> libraries;
  private final double wall;
  private final double cpu;
  private final double queued;
  private final Map<List<Frame>, Double> running = new LinkedHashMap<>();
  private final Map<List<Frame>, Double> allocating = new LinkedHashMap<>();
  private double collecting;
  private double samples;

  /** The libraries are the folders of the standard library's sources and of the module cache. */
  GoSamples(String text, List<Path> libraries) {
    this.libraries = libraries;
    List<String[]> lines = text.lines().map(line -> line.split("\t", -1)).toList();
    wall = Double.parseDouble(lines.get(0)[0]) / 1e9;
    cpu = Double.parseDouble(lines.get(0)[1]) / 1e9;
    queued = Double.parseDouble(lines.get(0)[2]) / 1e9;
    lines.stream().skip(1).forEach(this::add);
  }

  private void add(String[] fields) {
    boolean isCpu = fields[0].equals("cpu");
    double weight = Double.parseDouble(fields[1]);
    samples += isCpu ? weight : 0;
    List<Frame> stack = new ArrayList<>();
    for (int i = fields.length - 3; i >= 2; i -= 3) {
      String name = fields[i];
      if (COLLECTING.contains(name)) {
        collecting += isCpu ? weight : 0;
        return;
      }
      if (name.matches("testing\\.(\\(\\*)?bakeoff.*")
          || (stack.isEmpty() && SCHEDULING.contains(name))) {
        return;
      }
      if (name.equals("runtime.asyncPreempt")) {
        // On a busy machine Go's own signal often comes just before the sample's, and calls this.
        continue;
      }
      // The harness's frames are cut from the outer end, but one that is the leaf has to stay.
      if (!stack.isEmpty() || i == 2 || !name.matches("runtime\\.goexit|testing\\..*")) {
        stack.add(frame(name, fields[i + 1], Integer.parseInt(fields[i + 2])));
      }
    }
    if (!isCpu) {
      stack.add(Frame.COLLECTOR);
    }
    if (!stack.isEmpty()) {
      (isCpu ? running : allocating).merge(List.copyOf(stack), weight, Double::sum);
    }
  }

  private Frame frame(String symbol, String file, int line) {
    Matcher parts = NAME.matcher(symbol.replace("[...]", ""));
    if (!parts.matches()) {
      return Frame.library(symbol.isEmpty() ? "(unknown)" : symbol, "");
    }
    String name = parts.group(2).replaceAll("-range\\d+|-fm$", "");
    Matcher closure = CLOSURE.matcher(name);
    name = closure.matches() ? closure.group(1) + ".func" : name.replaceAll("(\\.\\d+)+$", "");
    String within = file.replaceFirst(".*/vendor/", "");
    for (Path library : libraries) {
      within = within.replaceFirst("^" + Pattern.quote(library + "/"), "");
    }
    return within.startsWith("/")
        ? new Frame(name, file, line, Frame.Role.OWN)
        : Frame.library(parts.group(1).replace("%2e", ".") + "." + name, within);
  }

  /**
   * Shares out the time that the harness's clock measured. The goroutines' work comes first. The
   * collector's own threads count only as far as time is left, since the rest of their work ran
   * beside the benchmark. In what remains after that, no goroutine could run.
   */
  Profile profile(boolean byCpuClock) {
    double each = samples == 0 ? 0 : cpu / samples;
    Profile work = scaled(running, each);
    // With no sample to stand for it, the CPU time is still no waiting.
    double left = (byCpuClock ? cpu : wall - queued) - (samples == 0 ? cpu : work.total());
    double collector = Math.max(0, Math.min(left, collecting * each));
    double bytes = new Profile(allocating).total();
    Profile collected =
        bytes == 0 || collector == 0
            ? Profile.EMPTY.plus(List.of(Frame.COLLECTOR), collector)
            : scaled(allocating, collector / bytes);
    return Profile.sum(List.of(work, collected)).plus(List.of(Frame.WAITING), left - collector);
  }

  private static Profile scaled(Map<List<Frame>, Double> weights, double factor) {
    Map<List<Frame>, Double> seconds = new LinkedHashMap<>(weights);
    seconds.replaceAll((stack, weight) -> weight * factor);
    return new Profile(seconds);
  }
}
