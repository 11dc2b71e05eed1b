package dev.bakeoff.runner;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Run;
import dev.bakeoff.plan.Options;
import dev.bakeoff.text.BadInput;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * {@code --filter}: keeps the cases whose label, or one of whose parameters' values, has a match.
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

  /** Throws {@link BadInput} if no case is left. */
  static <T> List<T> apply(
      Options options, List<T> cases, Function<T, Map<String, String>> parametersOf) {
    Pattern filter = options.orNull(ReportOptions.FILTER);
    if (filter == null || cases.isEmpty()) {
      return cases;
    }
    List<T> kept =
        cases.stream().filter(each -> matches(filter, parametersOf.apply(each))).toList();
    if (kept.isEmpty()) {
      String labels =
          cases.stream()
              .limit(5)
              .map(each -> CaseHeader.label(parametersOf.apply(each)))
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

  private static boolean matches(Pattern filter, Map<String, String> parameters) {
    return filter.matcher(CaseHeader.label(parameters)).find()
        || parameters.values().stream().anyMatch(value -> filter.matcher(value).find());
  }

  /** A saved run with only the cases that these options keep. */
  public static Run apply(Options options, Run run) {
    List<CaseRecord> kept = apply(options, run.cases(), record -> record.header().parameters());
    return new Run(
        run.study().with(kept.stream().map(CaseRecord::header).toList()), run.provenance(), kept);
  }
}
