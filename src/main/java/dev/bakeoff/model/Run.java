package dev.bakeoff.model;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a journal holds.
 *
 * @param bisection null unless its cases compare the two ends of a bisection
 */
public record Run(
    StudyHeader study,
    Provenance provenance,
    List<CaseRecord> cases,
    @Nullable BisectionRecord bisection) {
  public Run(StudyHeader study, Provenance provenance, List<CaseRecord> cases) {
    this(study, provenance, cases, null);
  }

  /** This run with more caveats that do not count against a contender. */
  public Run accepting(List<String> codes) {
    return mapped(each -> each.with(each.header().accepting(codes)));
  }

  /** This run with a change made to each case, and to each race of a bisection. */
  public Run mapped(UnaryOperator<CaseRecord> change) {
    return new Run(
        study,
        provenance,
        cases.stream().map(change).toList(),
        bisection == null
            ? null
            : new BisectionRecord(
                bisection.histories(), bisection.races().stream().map(change).toList()));
  }

  public Run with(StudyHeader other) {
    return new Run(other, provenance, cases, bisection);
  }

  public Run with(Gate gate) {
    return with(study.with(gate));
  }

  /** Its cases and then any races, by the numbers that its journal gives them. */
  public List<CaseRecord> casesAndRaces() {
    return bisection == null
        ? cases
        : Stream.concat(cases.stream(), bisection.races().stream()).toList();
  }
}
