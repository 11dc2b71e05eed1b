package dev.bakeoff.importer;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The names of Go's benchmarks, which end in {@code -N} where GOMAXPROCS is not 1. */
final class GoName {
  /** As in the names of tests, a small letter after the prefix makes it another word. */
  static final String PATTERN = "Benchmark(?!\\p{Ll})\\S*+";

  private static final int MOST_DIGITS_OF_CPUS = 3;

  private GoName() {}

  /** The digits after a last hyphen; empty if there are none. */
  static String suffix(String name) {
    String end = name.substring(name.lastIndexOf('-') + 1);
    return end.matches("\\d+") ? end : "";
  }

  static String withoutSuffix(String name) {
    return suffix(name).isEmpty() ? name : name.substring(0, name.lastIndexOf('-'));
  }

  /**
   * The suffixes among these names that are values of GOMAXPROCS. A sub-benchmark may be called
   * {@code size-10}, but a function's name has no hyphen, and Go adds its suffix to every name.
   */
  static Set<String> cpuCounts(Collection<String> names) {
    Set<String> all = names.stream().map(GoName::suffix).collect(Collectors.toSet());
    return all.size() == 1
        ? all
        : names.stream()
            .filter(name -> !name.contains("/"))
            .map(GoName::suffix)
            .collect(Collectors.toSet());
  }

  /**
   * Whether nothing in a file shows that the suffix of its names is GOMAXPROCS. With one CPU, Go
   * adds none, and {@code BenchmarkA/size-10} is then the whole name.
   */
  static boolean suffixIsInDoubt(Collection<String> names) {
    List<String> suffixed =
        names.stream().filter(name -> name.matches(PATTERN) && !suffix(name).isEmpty()).toList();
    if (suffixed.isEmpty() || !suffixed.stream().allMatch(name -> name.contains("/"))) {
      return false;
    }
    Set<String> lastParts =
        suffixed.stream()
            .map(name -> withoutSuffix(name.substring(name.lastIndexOf('/') + 1)))
            .collect(Collectors.toSet());
    // A part such as size=10 or size-10 has its value already, and unlike parts rarely share one.
    boolean complete =
        lastParts.size() > 1
            || lastParts.stream().anyMatch(part -> part.matches(".*=.+|(.*-)?\\d+"));
    return !complete || suffix(suffixed.get(0)).length() > MOST_DIGITS_OF_CPUS;
  }
}
