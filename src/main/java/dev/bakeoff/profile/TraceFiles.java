package dev.bakeoff.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import dev.bakeoff.profile.Recorded.Symbol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the stack traces that async-profiler writes as each process of a trial exits. */
final class TraceFiles {
  /** A trace's nanoseconds and samples, its frames from the innermost on, and its thread. */
  private static final Pattern TRACE =
      Pattern.compile(
          "--- (\\d+) ns \\S+ (\\d+) samples?\n(.*)\n *\\[ *\\d+] \\[(.*?) ?tid=(\\d+)]\\s*",
          Pattern.DOTALL);

  private static final Pattern JAVA_METHOD = Pattern.compile("(.+)\\.([^.]+)_\\[[01ij]]");

  private record Trace(String thread, List<Symbol> stack, double seconds, long count) {}

  private final UnaryOperator<String> pathOf;
  private final double secondsEach;
  private final Map<String, Symbol> symbols = new HashMap<>();
  private final Map<String, Map<Long, List<Recorded>>> byThread = new HashMap<>();

  /**
   * @param pathOf completes the names of programs and libraries
   * @param secondsEach the CPU time between two samples
   */
  TraceFiles(UnaryOperator<String> pathOf, double secondsEach) {
    this.secondsEach = secondsEach;
    this.pathOf = pathOf;
  }

  void add(Path file, long pid) throws IOException {
    Map<String, List<Trace>> threads = new HashMap<>();
    for (String text : new String(Files.readAllBytes(file), UTF_8).split("\n\n", -1)) {
      Matcher trace = TRACE.matcher(text);
      if (trace.matches()) {
        List<Symbol> stack = new ArrayList<>();
        for (String line : trace.group(3).split("\n", -1)) {
          stack.add(symbols.computeIfAbsent(line.substring(line.indexOf(']') + 2), this::symbol));
        }
        Collections.reverse(stack);
        double seconds = Double.parseDouble(trace.group(1)) / 1e9;
        threads
            .computeIfAbsent(trace.group(5), thread -> new ArrayList<>())
            .add(new Trace(trace.group(4), stack, seconds, Long.parseLong(trace.group(2))));
      }
    }
    threads.forEach(
        (id, traces) ->
            byThread
                .computeIfAbsent(id, thread -> new TreeMap<>())
                .computeIfAbsent(pid, process -> new ArrayList<>())
                .addAll(weighed(traces, pid)));
  }

  /**
   * A sample's time is that since its thread's last one, which does justice to a long system call.
   * But a thread's first counts only the time since its start, which would short-change the first
   * function of a brief process. So no sample stands for less than the usual time between two.
   */
  private List<Recorded> weighed(List<Trace> ofThread, long pid) {
    double seconds = ofThread.stream().mapToDouble(Trace::seconds).sum();
    long gaps = ofThread.stream().mapToLong(Trace::count).sum() - 1;
    double usual = gaps == 0 ? secondsEach : Math.min(secondsEach, seconds / (double) gaps);
    return ofThread.stream()
        .map(
            it ->
                new Recorded(
                    pid,
                    it.thread,
                    Instant.EPOCH,
                    it.stack,
                    Math.max(it.seconds, (double) it.count * usual)))
        .toList();
  }

  /** A forked child may write out what its parent's threads had, so the fullest account counts. */
  List<Recorded> samples() {
    return byThread.values().stream()
        .map(accounts -> Collections.max(accounts.values(), comparing(TraceFiles::seconds)))
        .flatMap(List::stream)
        .toList();
  }

  private static double seconds(List<Recorded> samples) {
    return samples.stream().mapToDouble(Recorded::weight).sum();
  }

  private Symbol symbol(String frame) {
    int mark = frame.indexOf('`');
    if (mark > 0) {
      return Symbol.ofNative(pathOf.apply(frame.substring(0, mark)), frame.substring(mark + 1));
    }
    Matcher method = JAVA_METHOD.matcher(frame);
    if (method.matches()) {
      return new Symbol(method.group(1).replace('.', '/'), method.group(2), true);
    }
    // Brackets mark what is no function, such as [unknown]. The other format has none.
    return Symbol.ofNative("", frame.replaceFirst("^\\[(.*)]$", "$1"));
  }
}
