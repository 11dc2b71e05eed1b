package dev.bakeoff.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import dev.bakeoff.profile.Recorded.Symbol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the collapsed stacks that async-profiler writes as each process of a trial exits. */
final class CollapsedFiles {
  /** The thread's name and id, its frames, and their nanoseconds. */
  private static final Pattern LINE = Pattern.compile("\\[(.*?) ?tid=(\\d+)];(.*) (\\d+)");

  private static final Pattern JAVA_METHOD = Pattern.compile("(.+)\\.([^.]+)_\\[[01ij]]");

  private final UnaryOperator<String> pathOf;
  private final double secondsEach;
  private final Map<String, Symbol> symbols = new HashMap<>();
  private final Map<String, Map<Long, List<Recorded>>> byThread = new HashMap<>();

  /**
   * @param pathOf completes the names of programs and libraries
   * @param secondsEach the CPU time between two samples
   */
  CollapsedFiles(UnaryOperator<String> pathOf, double secondsEach) {
    this.secondsEach = secondsEach;
    this.pathOf = pathOf;
  }

  void add(Path file, long pid) throws IOException {
    for (String text : new String(Files.readAllBytes(file), UTF_8).split("\n", -1)) {
      Matcher line = LINE.matcher(text);
      if (line.matches()) {
        List<Symbol> stack =
            Arrays.stream(line.group(3).split(";", -1))
                .map(frame -> symbols.computeIfAbsent(frame, this::symbol))
                .toList();
        // A thread's first sample counts only the time since its start, which would short-change
        // a brief process. It was as likely to be caught as any work of that length.
        double seconds = Math.max(secondsEach, Double.parseDouble(line.group(4)) / 1e9);
        byThread
            .computeIfAbsent(line.group(2), thread -> new TreeMap<>())
            .computeIfAbsent(pid, process -> new ArrayList<>())
            .add(new Recorded(pid, line.group(1), Instant.EPOCH, stack, seconds));
      }
    }
  }

  /** A forked child may write out what its parent's threads had, so the fullest account counts. */
  List<Recorded> samples() {
    return byThread.values().stream()
        .map(accounts -> Collections.max(accounts.values(), comparing(CollapsedFiles::seconds)))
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
      return new Symbol(method.group(1), method.group(2), true);
    }
    // Brackets mark what is no function, such as [unknown]. The other format has none.
    return Symbol.ofNative("", frame.replaceFirst("^\\[(.*)]$", "$1"));
  }
}
