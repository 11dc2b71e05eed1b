package dev.bakeoff.stats;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.bakeoff.model.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A suite of cases at a glance. Each case is judged at its own error level divided by the number of
 * cases, so that all the marks hold together.
 *
 * @param lines the worst regression first
 * @param means for each rival of the baseline, over the cases in which both have a ratio
 */
public record Overview(List<Line> lines, List<Mean> means) {
  /** From this many cases on, a report leads with the overview. */
  public static final int MANY_CASES = 7;

  /** How a case stands, in the order in which cases are listed. */
  public enum Mark {
    WORSE,
    /**
     * A contender failed, was wrong or is invalid, and no other is surely worse than the baseline.
     */
    FAILED,
    UNDECIDED,
    SAME,
    BETTER,
    NOT_COMPARED
  }

  /**
   * {@code worst} is the contender that does worst against the baseline; null if none can be
   * compared.
   */
  public record Line(CaseResult result, @Nullable Comparison worst, Mark mark) {}

  /** A geometric mean of ratios. A case whose metric runs the other way counts with its inverse. */
  public record Mean(Comparison ratio, int cases) {}

  public static Overview of(Analysis analysis) {
    List<CaseResult> cases = analysis.cases();
    Comparator<Line> worstFirst =
        Comparator.<Line, Mark>comparing(
                line -> line.mark == Mark.SAME ? Mark.UNDECIDED : line.mark)
            .thenComparingDouble(line -> line.worst == null ? 0 : -line.worst.worsening());
    return new Overview(
        cases.stream().map(result -> line(result, cases.size())).sorted(worstFirst).toList(),
        means(analysis));
  }

  public Map<Mark, Long> counts() {
    return lines.stream()
        .collect(groupingBy(Line::mark, () -> new EnumMap<>(Mark.class), Collectors.counting()));
  }

  private static Line line(CaseResult result, int cases) {
    Judge judge = result.judge().sharedAmong(cases);
    // A stand-in would make the lines mean different things, so only the true baseline counts.
    ContenderResult baseline = result.contenders().all().get(0);
    Comparison worst =
        result.contenders().ranked().stream()
            .skip(1)
            .filter(contender -> baseline.ranked())
            .flatMap(contender -> judge.compare(baseline, contender, result.primary()).stream())
            .max(
                Comparator.comparing(Overview::markOf)
                    .reversed()
                    .thenComparingDouble(Comparison::worsening))
            .orElse(null);
    Mark mark = worst == null ? Mark.NOT_COMPARED : markOf(worst);
    if (mark != Mark.NOT_COMPARED
        && result.contenders().ranked().stream()
            .anyMatch(
                rival ->
                    Machines.opposed(baseline, rival, result.primary(), result.judge())
                        .isPresent())) {
      // The case has no winner, but a regression on the machines' average must still lead the list.
      mark = mark == Mark.WORSE ? mark : Mark.UNDECIDED;
    }
    boolean failed = result.contenders().all().stream().anyMatch(each -> each.status().isError());
    return new Line(result, worst, failed && mark != Mark.WORSE ? Mark.FAILED : mark);
  }

  private static Mark markOf(Comparison comparison) {
    return Mark.valueOf(comparison.verdict().name());
  }

  private static List<Mean> means(Analysis analysis) {
    List<CaseResult> cases = analysis.cases();
    List<Series> all = Series.of(analysis.run().study(), cases);
    List<Mean> means = new ArrayList<>();
    for (Series rival : all.stream().skip(1).toList()) {
      List<Shift> shifts = new ArrayList<>();
      Metric first = null;
      for (int i = 0; i < cases.size(); i++) {
        CaseResult result = cases.get(i);
        ContenderResult baseline =
            all.get(0).steps().get(i).filter(ContenderResult::ranked).orElse(null);
        ContenderResult contender =
            rival.steps().get(i).filter(ContenderResult::ranked).orElse(null);
        Optional<Shift> shift =
            baseline == null || contender == null
                ? Optional.empty()
                : result.judge().logRatio(baseline, contender, result.primary());
        if (shift.isPresent()) {
          first = requireNonNullElse(first, result.primary());
          shifts.add(shift.get().times(result.primary().better() == first.better() ? 1 : -1));
        }
      }
      if (first != null && shifts.size() > 1) {
        boolean extended = cases.stream().anyMatch(result -> result.record().extended());
        double alpha = Judge.of(extended, all.size(), 0, true).alpha();
        boolean exact = shifts.stream().allMatch(shift -> shift.size() == Integer.MAX_VALUE);
        Metric metric =
            new Metric(first.name(), first.unit(), first.better(), exact, first.traits(), null);
        Shift mean = Shift.sum(shifts).times(1.0 / shifts.size());
        means.add(
            new Mean(
                mean.asRatio(
                    metric,
                    all.get(0).name(),
                    rival.name(),
                    alpha,
                    analysis.run().study().margin()),
                shifts.size()));
      }
    }
    return means;
  }
}
