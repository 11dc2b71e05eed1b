package dev.bakeoff.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What the programs of Google Benchmark and of criterion have in common. */
final class NativePrograms {
  /** A trial's process starts within milliseconds, so trials can be short. */
  static final double TRIAL_SECONDS = 0.015;

  private static final int CHUNK = 1 << 20;

  /** No mark is longer than this. */
  private static final int OVERLAP = 100;

  private NativePrograms() {}

  /** The text as a pattern, for POSIX and for Rust alike. Neither knows Java's way of quoting. */
  static String quoted(String text) {
    return text.replaceAll("[.\\[\\\\()*+?{|^$]", "\\\\$0");
  }

  /** Tells by a library's own text whether it is linked in, so that no stranger need be run. */
  static boolean hasAnyOf(Path program, List<String> marks) {
    try (InputStream in = Files.newInputStream(program)) {
      String text = "";
      for (byte[] bytes = in.readNBytes(CHUNK); bytes.length > 0; bytes = in.readNBytes(CHUNK)) {
        text = text.substring(Math.max(0, text.length() - OVERLAP)) + new String(bytes, ISO_8859_1);
        if (marks.stream().anyMatch(text::contains)) {
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      throw BadInput.cannot("read " + program, e);
    }
  }

  /**
   * Puts the program before each name that several programs have. None of them keeps the plain
   * name, which in another revision might pair it with the wrong one.
   */
  static List<Benchmark> toldApart(List<Benchmark> benchmarks) {
    Map<String, Integer> counts = new HashMap<>();
    benchmarks.forEach(benchmark -> counts.merge(benchmark.name(), 1, Integer::sum));
    return benchmarks.stream()
        .map(
            each ->
                counts.getOrDefault(each.name(), 1) == 1
                    ? each
                    : new Benchmark(
                        each.part() + ": " + each.name(), each.part(), each.id(), each.problem()))
        .toList();
  }

  /** A benchmark's name within its program. */
  static String ownName(Benchmark benchmark) {
    String program = benchmark.part() + ": ";
    return benchmark.name().startsWith(program + benchmark.id())
        ? benchmark.name().substring(program.length())
        : benchmark.name();
  }

  /** Without an exponent, or a locale's comma. */
  static String seconds(double seconds) {
    return String.format(Locale.ROOT, "%.6f", Math.max(seconds, 1e-6));
  }
}
