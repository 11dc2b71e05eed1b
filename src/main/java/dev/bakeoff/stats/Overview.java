package dev.bakeoff.stats;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.bakeoff.model.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A suite of cases at a glance. Each case is judged at its own error level divided by the number of
 * cases, so that all the marks hold together.
 *
 * @param lines the worst regression first, after any of a suite's benchmarks that tripped its gate
 * @param means for each rival of the baseline, over the cases in which both have a ratio
 */
public record Overview(List<Line> lines, List<Mean> means) {
  /** From this many cases on, a report leads with the overview. */
  public static final int MANY_CASES = 7;

  /** The setting of a contender that is linked afresh in each round. */
  private static final String RELINK = "relink";

  /** How a case stands, in the order in which cases are listed. */
  public enum Mark {
    WORSE,
    /** Of a stream's first event and its end, one is better and the other worse. */
    MIXED,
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
  public record Line(CaseResult result, @Nullable Comparison worst, Mark mark, boolean tripped) {

    /** That contender's first event against the baseline's, if both stream. */
    public Optional<Comparison> firstEvent(int cases) {
      Metric metric = result.firstEvent();
      return metric == null || worst == null
          ? Optional.empty()
          : result
              .judge()
              .sharedAmong(cases)
              .compare(
                  result.contenders().all().get(0),
                  result.contenders().named(worst.contender()),
                  metric);
    }
  }

  /** A geometric mean of ratios. A case whose metric runs the other way counts with its inverse. */
  public record Mean(Comparison ratio, int cases) {}

  public static Overview of(Analysis analysis) {
    Set<Map<String, String>> tripped = new HashSet<>();
    if (analysis.isSuite() && analysis.gate() != null) {
      analysis.gate().findings().stream()
          .filter(finding -> finding.ruling().trips())
          .forEach(finding -> tripped.add(finding.header().parameters()));
    }
    int cases = analysis.measuredCases();
    Comparator<Line> worstFirst =
        Comparator.comparing((Line line) -> !line.tripped)
            .thenComparing(line -> line.mark == Mark.SAME ? Mark.UNDECIDED : line.mark)
            .thenComparing(line -> line.result.header().identical())
            .thenComparingDouble(line -> line.worst == null ? 0 : -line.worst.worsening());
    return new Overview(
        analysis.cases().stream()
            .map(result -> line(result, cases, tripped.contains(result.header().parameters())))
            .sorted(worstFirst)
            .toList(),
        Stream.concat(means(analysis).stream(), means(byFirstEvents(analysis)).stream()).toList());
  }

  public List<CaseResult> worstFirst() {
    return lines.stream().map(Line::result).toList();
  }

  public Map<Mark, Long> counts() {
    return lines.stream()
        .collect(groupingBy(Line::mark, () -> new EnumMap<>(Mark.class), Collectors.counting()));
  }

  private static Line line(CaseResult result, int cases, boolean tripped) {
    if (result.header().identical()) {
      return new Line(
          result, result.comparisons().stream().findFirst().orElse(null), Mark.SAME, false);
    }
    Judge judge = result.judge().sharedAmong(cases);
    // A stand-in would make the lines mean different things, so only the true baseline counts.
    ContenderResult baseline = result.contenders().all().get(0);
    Agreement both = result.agreement();
    Function<Comparison, Mark> markOf =
        comparison ->
            both == null
                ? Mark.valueOf(comparison.verdict().name())
                : markOf(
                    both.sharedAmong(cases),
                    baseline,
                    result.contenders().named(comparison.contender()));
    Comparison worst =
        result.contenders().ranked().stream()
            .skip(1)
            .filter(contender -> baseline.ranked())
            .flatMap(contender -> judge.compare(baseline, contender, result.primary()).stream())
            .max(Comparator.comparing(markOf).reversed().thenComparingDouble(Comparison::worsening))
            .orElse(null);
    Mark mark = worst == null ? Mark.NOT_COMPARED : markOf.apply(worst);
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
    return new Line(result, worst, failed && mark != Mark.WORSE ? Mark.FAILED : mark, tripped);
  }

  private static Mark markOf(Agreement both, ContenderResult baseline, ContenderResult contender) {
    return both.isMixed(baseline, contender)
        ? Mark.MIXED
        : Mark.valueOf(both.verdict(baseline, contender).name());
  }

  private static Analysis byFirstEvents(Analysis analysis) {
    List<CaseResult> streams =
        analysis.cases().stream()
            .flatMap(each -> each.byFirstEvent(analysis.run().study()).stream())
            .toList();
    return new Analysis(analysis.run(), streams, null, null, null);
  }

  private static List<Mean> means(Analysis analysis) {
    if (analysis.cases().isEmpty()) {
      return List.of();
    }
    List<Series> all = Series.of(analysis.run().study(), analysis.cases());
    boolean extended = analysis.cases().stream().anyMatch(result -> result.record().extended());
    double alpha = Judge.of(extended, all.size(), 0, true).alpha();
    return all.stream()
        .skip(1)
        .flatMap(rival -> mean(analysis, all.get(0), rival, alpha).stream())
        .toList();
  }

  private static Optional<Mean> mean(Analysis analysis, Series first, Series rival, double alpha) {
    List<Shift> shifts = new ArrayList<>();
    SharedRounds rounds = new SharedRounds();
    Metric measured = null;
    for (int i = 0; i < analysis.cases().size(); i++) {
      CaseResult result = analysis.cases().get(i);
      ContenderResult baseline = first.steps().get(i).filter(ContenderResult::ranked).orElse(null);
      ContenderResult contender = rival.steps().get(i).filter(ContenderResult::ranked).orElse(null);
      if (baseline == null || contender == null) {
        continue;
      }
      Optional<Shift> shift = result.judge().logRatio(baseline, contender, result.primary());
      if (result.header().identical()) {
        shifts.add(new Shift(0, 0, 0, 0).exact());
      } else if (shift.isPresent()) {
        measured = requireNonNullElse(measured, result.primary());
        int sign = result.primary().better() == measured.better() ? 1 : -1;
        shifts.add(shift.get().times(sign));
        rounds.add(result, baseline, contender, sign);
      }
    }
    if (measured == null || shifts.size() < 2) {
      return Optional.empty();
    }
    boolean exact = shifts.stream().allMatch(shift -> shift.size() == Integer.MAX_VALUE);
    Metric metric =
        new Metric(
            measured.name(), measured.unit(), measured.better(), exact, measured.traits(), null);
    Shift sum =
        sharesRounds(analysis) && !exact ? rounds.correct(Shift.sum(shifts)) : Shift.sum(shifts);
    Comparison ratio =
        sum.times(1.0 / shifts.size())
            .asRatio(metric, first.name(), rival.name(), alpha, analysis.run().study().margin());
    return Optional.of(new Mean(ratio, shifts.size()));
  }

  /** With {@code --relink}, the cases of any kind have one layout in each round. */
  private static boolean sharesRounds(Analysis analysis) {
    return analysis.isSuite()
        || analysis.cases().stream()
            .flatMap(result -> result.header().contenders().stream())
            .anyMatch(contender -> contender.settings().containsKey(RELINK));
  }
}
