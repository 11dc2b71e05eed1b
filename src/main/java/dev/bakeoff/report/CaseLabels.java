package dev.bakeoff.report;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.report.block.Cell;
import dev.bakeoff.stats.CaseResult;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/** How a report refers to a study's cases from outside their own sections. */
public final class CaseLabels {
  /** The parameter whose value names one benchmark of a suite. */
  public static final String BENCHMARK = "benchmark";

  private final IdentityHashMap<CaseResult, Integer> numbers = new IdentityHashMap<>();
  private final Function<CaseResult, String> sortedAs;

  /** For an output whose tables the reader cannot sort. */
  public CaseLabels(List<CaseResult> cases) {
    this(cases, CaseLabels::text);
  }

  public CaseLabels(List<CaseResult> cases, Function<CaseResult, String> sortedAs) {
    cases.forEach(result -> numbers.put(result, numbers.size() + 1));
    this.sortedAs = sortedAs;
  }

  /** A case's label, without the word that every imported benchmark's starts with. */
  public static String text(CaseResult result) {
    return text(result.header());
  }

  public static String text(CaseHeader header) {
    String label = header.label();
    boolean named = header.parameters().keySet().stream().limit(1).anyMatch(BENCHMARK::equals);
    return named ? label.substring((BENCHMARK + "=").length()) : label;
  }

  /** A case's place in the study, from 1. */
  public int number(CaseResult result) {
    return requireNonNull(numbers.get(result));
  }

  Cell cell(CaseResult result) {
    return new Cell.CaseLabel(text(result), number(result), sortedAs.apply(result));
  }
}
