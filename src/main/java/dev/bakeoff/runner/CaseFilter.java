package dev.bakeoff.runner;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.text.BadInput;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * {@code --filter}: keeps the cases whose label, or one of whose parameters' values, has a match.
 * Of a grid that is still to be measured, it keeps the combinations that have one. A suite's cases
 * go by their benchmarks' names.
 */
public final class CaseFilter {
  private CaseFilter() {}

  static Pattern compile(String text) {
    try {
      return Pattern.compile(text);
    } catch (PatternSyntaxException e) {
      throw new BadInput("'" + text + "' is not a regular expression: " + e.getDescription());
    }
  }

  /** The cases to measure, each with the contenders to measure. */
  static List<CaseSpec> narrow(Options options, List<CaseSpec> cases) {
    Pattern filter = options.orNull(ReportOptions.FILTER);
    return filter == null
        ? cases
        : byLabel(filter, cases, CaseFilter::headerOf).stream()
            .map(spec -> narrow(filter, spec))
            .toList();
  }

  private static CaseSpec narrow(Pattern filter, CaseSpec spec) {
    // A contender without parameters of its own, such as a --reference, stays beside any that do.
    return spec.with(
        spec.contenders().stream()
            .filter(
                each -> {
                  Map<String, String> label = labelOf(spec.parameters(), each.parameters());
                  return label.equals(spec.parameters())
                      || matches(filter, spec.parameters())
                      || matches(filter, label);
                })
            .toList());
  }

  private static CaseHeader headerOf(CaseSpec spec) {
    return new CaseHeader(
        spec.parameters(),
        spec.contenders().stream()
            .map(each -> new ContenderHeader(each.name(), each.subject(), each.parameters()))
            .toList(),
        true,
        List.of());
  }

  /** Throws {@link BadInput} if no case is left. */
  static <T> List<T> apply(
      Options options, String kind, List<T> cases, Function<T, CaseHeader> headerOf) {
    Pattern filter = options.orNull(ReportOptions.FILTER);
    if (filter == null || cases.isEmpty()) {
      return cases;
    }
    return kind.equals(StudyHeader.SUITE)
        ? BenchmarkFilter.apply(filter, cases, headerOf)
        : byLabel(filter, cases, headerOf);
  }

  private static <T> List<T> byLabel(
      Pattern filter, List<T> cases, Function<T, CaseHeader> headerOf) {
    List<T> kept = cases.stream().filter(each -> matches(filter, headerOf.apply(each))).toList();
    if (kept.isEmpty()) {
      String labels =
          cases.stream()
              .flatMap(each -> labelsOf(headerOf.apply(each)))
              .map(CaseHeader::label)
              .filter(label -> !label.isEmpty())
              .distinct()
              .limit(5)
              .collect(joining("; "));
      throw new BadInput(
          "--filter "
              + filter.pattern()
              + " matches no case"
              + (labels.isEmpty()
                  ? ": there is only one, and it has no parameters"
                  : "; their labels are like " + labels));
    }
    return kept;
  }

  private static Stream<Map<String, String>> labelsOf(CaseHeader header) {
    return header.contenders().stream()
        .map(each -> labelOf(header.parameters(), each.parameters()));
  }

  private static Map<String, String> labelOf(Map<String, String> ofCase, Map<String, String> own) {
    Map<String, String> label = new LinkedHashMap<>(ofCase);
    own.forEach(label::putIfAbsent);
    return label;
  }

  private static boolean matches(Pattern filter, CaseHeader header) {
    return matches(filter, header.parameters())
        || labelsOf(header).anyMatch(label -> matches(filter, label));
  }

  private static boolean matches(Pattern filter, Map<String, String> parameters) {
    return filter.matcher(CaseHeader.label(parameters)).find()
        || parameters.values().stream().anyMatch(value -> filter.matcher(value).find());
  }

  /** A saved run with only the cases that these options keep. */
  public static Run apply(Options options, Run run) {
    List<CaseRecord> kept = apply(options, run.study().kind(), run.cases(), CaseRecord::header);
    return new Run(
        run.study().with(kept.stream().map(CaseRecord::header).toList()),
        run.provenance(),
        kept,
        run.bisection());
  }
}
