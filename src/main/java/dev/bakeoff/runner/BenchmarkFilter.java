package dev.bakeoff.runner;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.report.CaseLabels;
import dev.bakeoff.text.BadInput;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** {@code --filter} in a suite, where it goes by the benchmarks' names. */
final class BenchmarkFilter {
  /** What ends a package, a file or a class in front of a benchmark's own name. */
  private static final Pattern QUALIFIER = Pattern.compile("\\.(?=\\p{L})|::| > ");

  private static final int NAMES_SHOWN = 5;

  private BenchmarkFilter() {}

  /** Throws {@link BadInput} if no case is left. */
  static <T> List<T> apply(Pattern filter, List<T> cases, Function<T, CaseHeader> headerOf) {
    List<T> kept = cases.stream().filter(each -> matches(filter, headerOf.apply(each))).toList();
    if (kept.isEmpty()) {
      throw noMatch(
          filter, cases.stream().map(headerOf).map(BenchmarkFilter::nameOf).distinct().toList());
    }
    return kept;
  }

  /** The benchmark's parameter has an "@" if one of the study's has taken its name. */
  private static String nameOf(CaseHeader header) {
    Map<String, String> parameters = header.parameters();
    return parameters.getOrDefault(
        "@" + CaseLabels.BENCHMARK, parameters.getOrDefault(CaseLabels.BENCHMARK, ""));
  }

  /**
   * The label counts only for a pattern such as {@code size=10}, or "mark" would match that of
   * every benchmark.
   */
  private static boolean matches(Pattern filter, CaseHeader header) {
    String name = nameOf(header);
    // A name that is copied from a report, such as test_parse[big], must find itself.
    return name.contains(filter.pattern())
        || filter.matcher(name).find()
        || QUALIFIER
            .matcher(name)
            .results()
            .anyMatch(end -> filter.matcher(name.substring(end.end())).find())
        || (filter.pattern().contains("=") && filter.matcher(header.label()).find());
  }

  /** The names that have the most of the pattern's words, in any letter case, come first. */
  private static BadInput noMatch(Pattern filter, List<String> names) {
    List<String> words = List.of(filter.pattern().toLowerCase(Locale.ROOT).split("[^\\p{L}\\d]+"));
    List<String> nearest =
        names.stream()
            .sorted(
                Comparator.comparingLong(
                    name ->
                        -words.stream().filter(name.toLowerCase(Locale.ROOT)::contains).count()))
            .limit(NAMES_SHOWN)
            .toList();
    return new BadInput(
        "--filter "
            + filter.pattern()
            + " matches no benchmark; the suite has "
            + String.join(", ", nearest)
            + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : ""));
  }
}
